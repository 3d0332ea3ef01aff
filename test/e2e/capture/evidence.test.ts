import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findEntry, listHistory } from '../../../electron/store/history.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { faultline } from '../../support/command.ts';
import { isConfiguration } from '../../support/diagnose.ts';
import { useHome } from '../../support/engine.ts';
import { fakeTerraform } from './fake-terraform.ts';

const APPLY = ['--', 'terraform', 'apply', 'tfplan'];
const SECRET = 'fake/Lantern+Otter/7731/notARealKey';

/** Plays a recorded run, as if its state were in a remote backend. */
function replay(name: string, status: number, env = {}) {
  const recorded = workdirOf(name);
  const cwd = copyOf(name, (path) => !/^(terraform\.tfstate.*|apply\.txt|plan\..*|debug\.log)$/.test(path));
  const tool = fakeTerraform({
    cwd,
    pull: `cat "${recorded}/terraform.tfstate$([ -f "$NOTES/applied" ] || echo .backup)"`,
    apply: `cat "${recorded}/apply.txt"; cat "${recorded}/debug.log" >> "$TF_LOG_PATH" 2>&-; touch "$NOTES/applied"; exit ${status}`,
  });
  return { ...tool, env: { ...tool.env, ...env } };
}
const failing = (env?) => replay('ledger-table-consumers', 1, env);

describe.skipIf(process.platform === 'win32')('run', () => {
  test('explains a failure, keeps it masked, and leaves nothing else', async () => {
    const tool = failing();
    const before = readdirSync(tool.cwd);
    const report = join(scratch(), 'why.md');
    const { status, stdout, stderr } = await faultline(['run', '--report', report, ...APPLY], tool).ended;
    expect(status).toBe(1);
    expect(stdout).toBe(readFileSync(join(workdirOf('ledger-table-consumers'), 'apply.txt'), 'utf8'));
    for (const text of [stderr, readFileSync(report, 'utf8'), (await faultline(['history'], tool).ended).stdout]) {
      expect(text).toContain('stream_arn');
      expect(text).not.toContain(SECRET);
    }
    expect(stderr).toContain('confirmed');
    expect(stderr).not.toContain('went without');
    expect([readdirSync(tool.cwd), readdirSync(tool.env.TMPDIR)]).toEqual([before, []]);
  });

  test('keeps no value in clear that only the backend or the environment held', async () => {
    const recorded = workdirOf('ledger-table-consumers');
    const cwd = copyOf('ledger-table-consumers', isConfiguration);
    const tool = fakeTerraform({
      cwd,
      pull: `sed 's/"path": "\\/"/"path": "pulledonly"/' "${recorded}/terraform.tfstate$([ -f "$NOTES/applied" ] || echo .backup)"`,
      apply: `cat "${recorded}/plan.txt" "${recorded}/apply.txt"; touch "$NOTES/applied"; exit 1`,
    });
    writeFileSync(join(cwd, 'terraform.tfvars'), 'view = "NEW_IMAGE"');
    const env = { ...tool.env, FAULTLINE_HOME: useHome(), TF_VAR_actions: '["environmentonly"]' };
    await faultline(['run', '--', 'terraform', 'apply'], { cwd, env }).ended;

    const [{ runs }] = await listHistory();
    const analysis = (await findEntry(runs[0].id)).run.analysis.whole();
    const role = analysis.resources.find(({ address }) => address === 'module.auditor.aws_iam_role.this');
    expect(role.stages.actual.value.members.path.value).toMatch(/^[a-z]+$/);
    expect(analysis.reproductions[0].files.at(-1).text).toMatch(/actions = \["[a-z]+"\]/);
    expect(JSON.stringify(analysis)).toContain('table/ledger');
    expect(JSON.stringify(analysis)).not.toMatch(/pulledonly|environmentonly/);
  });

  test.each([
    [[], false],
    [['--real-values'], true],
  ])('with %s, real values in the report: %s', async (flags, isReal) => {
    const report = join(scratch(), 'why.md');
    await faultline(['run', '--report', report, ...flags, ...APPLY], failing()).ended;
    expect(readFileSync(report, 'utf8').includes('table/ledger')).toBe(isReal);
    expect(readFileSync(report, 'utf8')).toContain('stream_arn');
  });

  test('leaves the report of an earlier run as it is', async () => {
    const folder = scratch({ 'why.md': 'the first failure' });
    const { stderr } = await faultline(['run', '--report', join(folder, 'why.md'), ...APPLY], failing()).ended;
    expect(stderr).toContain(`the report is in ${join(folder, 'why-2.md')}`);
    expect(readFileSync(join(folder, 'why.md'), 'utf8')).toBe('the first failure');
    expect(readFileSync(join(folder, 'why-2.md'), 'utf8')).toContain('stream_arn');
  });

  test('explains a silent victim and still exits 0', async () => {
    const { status, stderr } = await faultline(['run', ...APPLY], replay('pricing-rules-publish', 0)).ended;
    expect(status).toBe(0);
    expect(stderr).toContain('starts here');
  });

  test('does not blame a healthy apply for the files of an earlier failure', async () => {
    const tool = fakeTerraform({
      cwd: copyOf('ledger-table-consumers'),
      apply: 'echo "Apply complete! Resources: 0 added, 0 changed, 0 destroyed."',
    });
    expect(await faultline(['run', '--', 'terraform', 'apply'], tool).ended).toMatchObject({ status: 0, stderr: '' });
  });

  test('gives GitHub a summary and an annotation at the origin, under -chdir', async () => {
    const summary = join(scratch(), 'summary');
    const tool = failing({ GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary });
    const [cwd, name] = [dirname(tool.cwd), basename(tool.cwd)];
    const env = { ...tool.env, GITHUB_WORKSPACE: '.' };
    const args = ['run', '--', 'terraform', `-chdir=${name}`, 'apply', 'tfplan'];
    const { stderr } = await faultline(args, { cwd, env }).ended;
    expect(tool.read('calls')[0]).toBe(`[-chdir=${name}][state][pull]`);
    const [, file, line] = /^::error file=(.*?),line=(\d+),title=[^:]*::.*stream_arn/m.exec(stderr);
    expect(readFileSync(join(cwd, file), 'utf8').split('\n')[line - 1]).toContain('aws_dynamodb_table');
    expect(readFileSync(summary, 'utf8')).toContain('stream_arn');
  });

  test('lists the untouched resources of a large run without their values, and says so', async () => {
    const instances = Array.from({ length: 2100 }, (_, index_key) => ({ index_key, attributes: { id: 'steady' } }));
    const resource = { mode: 'managed', type: 'a_b', name: 'many', provider: 'provider["x/y/a"]', instances };
    const { cwd } = failing();
    const states = ['terraform.tfstate.backup', 'terraform.tfstate'].map((name) => {
      const state = JSON.parse(readFileSync(join(workdirOf('ledger-table-consumers'), name), 'utf8'));
      return JSON.stringify({ ...state, resources: [...state.resources, resource] });
    });
    writeFileSync(join(cwd, 'terraform.tfstate'), states[0]);
    const after = join(scratch({ after: states[1] }), 'after');
    const apply = `cat "${workdirOf('ledger-table-consumers')}/apply.txt"; cp "${after}" terraform.tfstate; exit 1`;
    const tool = fakeTerraform({ cwd, apply });
    const FAULTLINE_HOME = useHome();
    const { stderr } = await faultline(['run', ...APPLY], { cwd, env: { ...tool.env, FAULTLINE_HOME } }).ended;
    expect(stderr).toContain('too large to keep whole');

    const [{ runs }] = await listHistory();
    const { overview, resources } = (await findEntry(runs[0].id)).run.analysis.whole();
    const stagesOf = (wanted: string) => Object.keys(resources.find(({ address }) => address === wanted).stages);
    expect(stagesOf('a_b.many[2099]')).toEqual([]);
    expect(stagesOf(overview.findings[0].origin.resource)).toEqual(expect.arrayContaining(['prior', 'actual']));
  });

  test('keeps the raw logs on request, privately, and never a state', async () => {
    const keep = join(scratch(), 'raw');
    await faultline(['run', '--keep', keep, ...APPLY], failing()).ended;
    const files = readdirSync(keep).sort();
    expect(files).toEqual([expect.stringMatching(/^console-.*txt$/), expect.stringMatching(/^debug-.*log$/)]);
    expect(readFileSync(join(keep, files[1]), 'utf8')).toBe(
      readFileSync(join(workdirOf('ledger-table-consumers'), 'debug.log'), 'utf8'),
    );
    expect(files.map((file) => statSync(join(keep, file)).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  test('diagnoses, with the same exit status, when it can write nowhere', async () => {
    const nowhere = join(scratch({ file: '' }), 'file/below');
    const tool = replay('ledger-table-consumers', 3, { FAULTLINE_HOME: nowhere, TMPDIR: nowhere });
    const { status, stderr } = await faultline(['run', '--report', nowhere, '--keep', nowhere, ...APPLY], tool).ended;
    expect(status).toBe(3);
    for (const words of ['stream_arn', 'without a debug log', 'keep the logs', 'keep the run', 'could not write']) {
      expect(stderr).toContain(words);
    }
  });

  test('goes on when the state cannot be pulled, and says so', async () => {
    const apply = `cat "${workdirOf('ledger-table-consumers')}/apply.txt"; exit 1`;
    const { stderr } = await faultline(['run', ...APPLY], fakeTerraform({ apply, pull: 'exit 1' })).ended;
    expect(stderr).toContain('went without the state before the apply: `state pull` failed');
    expect(stderr).toContain('aws_iam_role_policy');
  });

  test('creates the log first, privately, and only for the command itself', async () => {
    const tool = fakeTerraform({
      apply: 'echo $TF_LOG; ls -lL "$TF_LOG_PATH" | cut -c1-10',
      pull: 'echo "[$TF_LOG$TF_LOG_PATH]" >> "$NOTES/log"',
    });
    expect((await faultline(['run', ...APPLY], tool).ended).stdout).toBe('DEBUG\n-rw-------\n');
    expect(tool.read('log')).toEqual(['[]', '[]']);
  });

  test.each([{ TF_LOG: 'off' }, { TF_LOG_PROVIDER: 'trace' }])("leaves the user's %o alone", async (settings) => {
    const tool = fakeTerraform({ apply: 'env | grep ^TF_LOG' });
    const { stdout } = await faultline(['run', ...APPLY], { ...tool, env: { ...tool.env, ...settings } }).ended;
    expect(stdout).toBe(`${Object.entries(settings)[0].join('=')}\n`);
  });

  test("reads only its own part of the user's log, and does not delete it", async () => {
    const [log, keep] = [join(scratch({ 'own.log': 'an earlier command\n' }), 'own.log'), scratch()];
    await faultline(['run', '--keep', keep, ...APPLY], failing({ TF_LOG: 'trace', TF_LOG_PATH: log })).ended;
    const kept = readFileSync(join(keep, readdirSync(keep).sort()[1]), 'utf8');
    expect(readFileSync(log, 'utf8')).toBe(`an earlier command\n${kept}`);
  });
});
