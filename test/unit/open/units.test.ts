import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosisText } from '../../../electron/cli/terminal/diagnosis.ts';
import { loadEvidence } from '../../../electron/open/load.ts';
import { investigate } from '../../../shared/explain/investigate.ts';
import { graphOf } from '../../../shared/graph/view.ts';
import { formatCommand, terraform } from '../../../shared/model/command.ts';
import { say } from '../../../shared/model/text.ts';
import { copyOf, scratch, TWO_UNITS, workdirOf } from '../../support/cases.ts';
import { investigationOf, overviewOf, verdicts } from '../../support/diagnose.ts';
import { analyse, exported } from '../../support/reports.ts';

const OUTPUT = readFileSync(join(TWO_UNITS, 'apply.txt'), 'utf8');
const retryIn = (unit) =>
  ['plan -out=retry', 'apply retry'].map((line) => `terragrunt run --working-dir ${unit} -- ${line}`);

test.each([
  ['its tree', () => TWO_UNITS],
  ['its output alone', () => ({ 'job.log': OUTPUT })],
])('from %s, each failed unit of run --all has its findings and its commands', async (_, input) => {
  const { findings, situation } = await overviewOf(input());
  expect(findings.map(({ unit, headline }) => [unit, headline.split(' ')[0]])).toEqual([
    ['live/antwerp', '[live/antwerp]'],
    ['live/gdansk', '[live/gdansk]'],
  ]);
  expect(situation.commands).toEqual([...retryIn('live/antwerp'), ...retryIn('live/gdansk')]);
});

test('a unit that was left out after a failure is named, and is no failure of its own', async () => {
  const report = "* Unit '/ci/live/index' did not run due to a failure in '/ci/live/antwerp'\n\n";
  const log = OUTPUT.replace('- Unit live/gdansk', '$&\n- Unit live/index').replaceAll(
    'errors occurred:\n\n',
    `$&${report}`,
  );
  const { situation, runs } = await overviewOf({ 'job.log': log });
  expect(situation.sentences.join(' ')).toContain('Terragrunt did not run live/index. [live/gdansk]');
  expect(situation.commands).toEqual([...retryIn('live/antwerp'), ...retryIn('live/gdansk')]);
  expect(runs).toHaveLength(2);
});

test('a unit that fails before Terraform starts is not lost', async () => {
  const hook = '11:33:52.400 ERROR  [live/oslo] Hook "lint" (command: false) exited with non-zero exit code 1\n';
  const { overview } = await investigationOf(scratch({ 'job.log': hook + OUTPUT }));
  expect(diagnosisText(overview, {})).toMatch(/\[live\/oslo\] Run failed[^]*non-zero exit code 1/);
});

test('from the output alone, an origin in another module is the first suspect', async () => {
  const { findings } = await overviewOf({ 'job.log': OUTPUT });
  expect(findings[1].cause).toBeNull();
  expect(findings[1].suspects[0].origin).toEqual({
    resource: 'module.operator.aws_iam_user.this[0]',
    attribute: 'arn',
  });
});

test('units that fail alike stay apart', async () => {
  const own = OUTPUT.split('\n').filter((line) => line.includes('[live/antwerp]'));
  const twins = [...own, ...own.map((line) => line.replace('antwerp', 'bergen'))];
  const { findings } = await overviewOf({ 'job.log': twins.join('\n') });
  expect(findings.map(({ unit }) => unit)).toEqual(['live/antwerp', 'live/bergen']);
  expect(new Set(findings.map(({ story }) => story)).size).toBe(2);
});

test("a unit's saved plan and its plan text are one run", async () => {
  expect((await investigationOf(TWO_UNITS)).overview.runs.map(({ outcome }) => outcome)).toEqual(['failed', 'failed']);
});

test('a unit that is opened itself needs no name, wherever its output lies', async () => {
  const { overview } = investigate(await loadEvidence([join(TWO_UNITS, 'live/gdansk'), join(TWO_UNITS, 'apply.txt')]));
  expect(overview.findings.map(({ unit, confidence }) => [unit, confidence])).toEqual([[undefined, 'proven']]);
  expect(overview.situation.commands.map((one) => formatCommand(one))).toContain('terragrunt apply retry');
});

test("another unit's story is drawn without the values of the one at hand", async () => {
  const { overview, resource } = await investigationOf(TWO_UNITS);
  const source = { overview, resource, resources: () => [], edges: () => [], edgesInto: () => [], edgesFrom: () => [] };
  const actionsOf = ({ story }) =>
    graphOf(source, { scope: 'path', focus: { story }, expanded: [], collapsed: [] }).cards.map(({ action }) => action);
  expect(overview.findings.map(actionsOf)).toEqual([
    ['update', 'update'],
    [null, null],
  ]);
});

test.each([
  [{ terragrunt: true }, say`plan`, 'terragrunt plan'],
  [{ terragrunt: true }, say`untaint x.y`, 'terragrunt run -- untaint x.y'],
  [{ terragrunt: true }, say`get`, 'terragrunt run -- get'],
  [{ terragrunt: true, directory: 'a b' }, say`get`, "terragrunt run --working-dir 'a b' -- get"],
  [{ name: 'tofu', directory: 'prod' }, say`plan`, 'tofu -chdir=prod plan'],
  [{ version: '0.13.7', directory: 'prod' }, say`plan`, 'terraform plan'],
])('a command for %j', (tool, line, expected) => {
  expect(formatCommand(terraform(tool, 'other', line))).toBe(expected);
});

test('the commands for a root below the opened directory go there, and its log is its own', async () => {
  const dir = scratch();
  cpSync(workdirOf('api-config-rollout'), join(dir, 'a'), { recursive: true });
  cpSync(workdirOf('static-site-manifest'), join(dir, 'b'), { recursive: true });
  rmSync(join(dir, 'a/debug.log'), { force: true });
  const logsOf = async (root) =>
    (await loadEvidence([dir], { root })).files.filter(({ format }) => format === 'debug-log');
  expect([await logsOf('a'), await logsOf('b')]).toMatchObject([[], [{ path: 'b/debug.log' }]]);
  expect((await overviewOf(dir, { root: 'b' })).situation.commands).toContain('terraform -chdir=b apply retry');
});

test('a linked configuration file is traced like any other', async () => {
  const [dir, outside] = [copyOf('static-site-manifest', (path) => path !== 'tfplan'), scratch()];
  renameSync(join(dir, 'main.tf'), join(outside, 'main.tf'));
  symlinkSync(join(outside, 'main.tf'), join(dir, 'main.tf'));
  expect(verdicts(await overviewOf(dir))).toEqual([expect.stringContaining('missed-unknown proven')]);
});

test('a victim in a module outside the opened directory is traced', async () => {
  const top = scratch();
  const dir = join(top, 'envs/prod');
  cpSync(
    copyOf('ledger-table-consumers', (path) => !/^tfplan$|^\.terraform\//.test(path)),
    dir,
    { recursive: true },
  );
  renameSync(join(dir, 'modules'), join(top, 'modules'));
  writeFileSync(
    join(dir, 'main.tf'),
    readFileSync(join(dir, 'main.tf'), 'utf8').replaceAll('./modules', '../../modules'),
  );
  const { findings, missing } = await overviewOf(dir);
  expect(findings).toMatchObject([{ confidence: 'proven', origin: { attribute: 'stream_arn' } }]);
  expect(findings[0].hops[0].file).toMatch(/^\.\.\/\.\.\/modules\//);
  expect(missing).toEqual([]);
});

test("a report gives no unit another's plan", async () => {
  const [, first, second] = (await exported(await analyse(TWO_UNITS), { format: 'md' })).split(/^# (?=`aws_)/m);
  expect(first).toContain('The plan for these resources');
  expect(second).toContain('live/gdansk');
  expect(second).not.toContain('The plan for these resources');
});

test("each unit's state is fetched into a file of its own, where it counts for that unit", async () => {
  const tree = scratch();
  cpSync(TWO_UNITS, tree, { recursive: true, filter: (path) => !/tfstate|tfplan|plan\.json/.test(path) });
  const { findings } = await overviewOf(tree);
  expect(findings.map(({ settle }) => settle.commands)).toEqual(
    ['live/antwerp', 'live/gdansk'].map((unit) => [
      `terragrunt run --working-dir ${unit} -- state pull > ${unit}/after.tfstate`,
    ]),
  );
});
