import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadEvidence } from '../../../electron/open/load.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { overviewOf, verdicts } from '../../support/diagnose.ts';
import { recorded } from '../../support/readings.ts';

const ERROR = recorded('acme-004', 'apply.txt');
const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const pathsIn = async (dir, options?) => (await loadEvidence([dir], options)).files.map(({ path }) => path);

function monorepo() {
  const dir = scratch({ 'README.md': 'Ours.', 'live/new/main.tf': '' });
  cpSync(workdirOf('api-config-rollout'), join(dir, 'live/api'), { recursive: true });
  cpSync(workdirOf('ledger-table-consumers'), join(dir, 'live/ledger'), { recursive: true });
  return dir;
}

test('several roots are listed to choose from, each with what it lacks', async () => {
  await expect(overviewOf(monorepo())).rejects.toThrow(
    /3 root modules.*\n {2}live\/api\n {2}live\/ledger\n {2}live\/new \(no state, plan or output\)$/,
  );
});

test('one root of many is read alone', async () => {
  const [dir, read] = [monorepo(), []];
  const overview = await overviewOf(dir, { root: 'live/ledger', onProgress: ({ file }) => read.push(file) });
  expect(verdicts(overview)).toEqual([expect.stringMatching(/proven .*stream_arn/)]);
  expect(overview.files.filter(({ path }) => !path.startsWith('live/ledger/'))).toEqual([]);
  expect(read.filter((path) => !path.startsWith('live/ledger/'))).toEqual(['README.md']);
});

test('the only root with a run opens under its name, and the others are offered', async () => {
  const dir = monorepo();
  rmSync(join(dir, 'live/ledger'), { recursive: true });
  const { name, offers } = await loadEvidence([dir]);
  expect(name).toMatch(/\/live\/api$/);
  expect(await offers()).toEqual([{ name: 'live/api' }, { name: 'live/new', lacks: 'state, plan or output' }]);
});

test('a directory that is called is no root, and a log in no root goes with the one chosen', async () => {
  const dir = scratch({
    'env/main.tf': call('../modules/a'),
    'env/example/main.tf': '',
    'modules/a/main.tf': '',
    'other/main.tf': '',
    'logs/job.txt': ERROR,
  });
  const { offers } = await loadEvidence([dir], { root: 'env' });
  expect((await offers()).map(({ name }) => name)).toEqual(['env', 'env/example', 'other']);
  expect(await pathsIn(dir, { root: 'env' })).toEqual(['env/main.tf', 'logs/job.txt', 'modules/a/main.tf']);
  await expect(loadEvidence([dir], { root: '../env' })).rejects.toThrow('3 root modules');
});

test('of a module outside what was opened, configuration and templates are read, unless it is an upload', async () => {
  const dir = scratch({
    'envs/prod/main.tf': call('../../modules/a'),
    'modules/a/main.tf': `${call('../b')}locals { x = templatefile("\${path.module}/t/\${var.x}.tpl", {}) }`,
    'modules/a/t/boot.tpl': '${x}',
    'modules/a/terraform.tfstate': recorded('acme-004', 'terraform.tfstate'),
    'modules/b/main.tf': '',
  });
  expect([...(await loadEvidence([join(dir, 'envs/prod')])).texts.keys()]).toEqual([
    '../../modules/a/main.tf',
    '../../modules/a/t/boot.tpl',
    '../../modules/b/main.tf',
    'main.tf',
  ]);
  expect(await pathsIn(join(dir, 'envs/prod'), { uploaded: true })).toEqual(['main.tf']);
});

test('a module behind a linked directory is read', async () => {
  const dir = scratch({ 'prod/main.tf': call('./modules/a'), 'modules/a/main.tf': '' });
  symlinkSync('../modules', join(dir, 'prod/modules'));
  expect(await pathsIn(join(dir, 'prod'))).toEqual(['main.tf', 'modules/a/main.tf']);
  expect((await loadEvidence([join(dir, 'prod')], { uploaded: true })).texts.has('modules/a/main.tf')).toBe(false);
});

test('a .tofu file hides its .tf twin from OpenTofu alone', async () => {
  const dir = copyOf('static-site-manifest');
  rmSync(join(dir, 'tfplan'));
  writeFileSync(join(dir, 'main.tofu'), '');
  expect((await overviewOf(dir)).findings).toMatchObject([{ confidence: 'proven' }]);
});

test('a unit and its cache are one root', async () => {
  const dir = scratch({ 'terragrunt.hcl': '', '.terragrunt-cache/old/x/main.tf': '' });
  const cache = join(dir, '.terragrunt-cache/a/b');
  cpSync(workdirOf('static-site-manifest'), cache, { recursive: true });
  writeFileSync(join(dir, 'main.tf'), readFileSync(join(cache, 'main.tf')));
  writeFileSync(join(cache, 'terragrunt.hcl'), '');
  renameSync(join(cache, 'apply.txt'), join(dir, 'apply.txt'));
  expect((await overviewOf(dir)).findings).toMatchObject([{ confidence: 'proven' }]);
});

test.each(['../../stack', '../..//stack', '${get_repo_root()}/stack'])(
  'a unit without a cache has the configuration of its source %s',
  async (source) => {
    const dir = scratch({
      'terragrunt.hcl': '',
      'live/a/terragrunt.hcl': `terraform {\n  source = "${source}"\n}\n`,
      'stack/main.tf': '#',
    });
    expect((await loadEvidence([dir])).roots).toMatchObject([{ name: 'live/a', directory: 'stack' }]);
    expect((await loadEvidence([join(dir, 'live/a')])).roots).toMatchObject([{ directory: '../../stack' }]);
  },
);
