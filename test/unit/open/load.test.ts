import { zipSync } from 'fflate';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadEvidence } from '../../../electron/open/load.ts';
import { locate } from '../../../electron/open/scan.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { readingOf, recorded } from '../../support/readings.ts';

const [STATE, ERROR] = [recorded('acme-004', 'terraform.tfstate'), recorded('acme-004', 'apply.txt')];
const formatsIn = async (...paths: string[]) =>
  Object.fromEntries((await loadEvidence(paths)).files.map(({ path, format }) => [path, format]));

test('files are known by content, and configuration by name', async () => {
  const dir = scratch({
    'main.tofu': '',
    'a.log': STATE,
    'terraform.tfstate.d/dev/plan.json': ERROR,
    'report.bin': zipSync({ 'analysis.json': new Uint8Array() }),
    '.terraform/environment': 'dev',
    '.terraform/modules/modules.json': '{}',
    '.terraform/modules/vpc/main.tf': '',
    '.terraform/modules/vpc/test/fixture.tfstate': STATE,
    '.terraform/providers/a/terraform-provider-a': '\x7fELF\0',
    'prod.tfvars.json': '{}',
    '.git/ORIG_HEAD': '',
    'node_modules/a/main.tf': '',
  });
  expect(await formatsIn(dir)).toEqual({
    'main.tofu': 'configuration',
    'a.log': 'state',
    'terraform.tfstate.d/dev/plan.json': 'console',
    'report.bin': 'bundle',
    '.terraform/environment': 'workspace',
    '.terraform/modules/modules.json': 'module-manifest',
    '.terraform/modules/vpc/main.tf': 'configuration',
    '.terraform/modules/vpc/test/fixture.tfstate': 'other',
    'prod.tfvars.json': 'variables',
  });
});

test('other files are told what they seem, and small text may be a template', async () => {
  const readMe = 'Use it so:\n\n```hcl\nmodule "m" {\n  source = "./m"\n}\n```\n';
  const { files, texts } = await loadEvidence([
    scratch({ 'a.gz': Uint8Array.of(0x1f, 0x8b, 0), 'b.tftpl': '${x}', 'c.md': readMe, 'main.tf': '#' }),
  ]);
  expect(files.map(({ seems }) => seems)).toEqual([
    'a gzip archive; unpack it first',
    'a template',
    'a document that quotes configuration',
    undefined,
  ]);
  expect(files.flatMap(({ problems }) => problems)).toEqual([]);
  expect(texts.get('b.tftpl')).toBe('${x}');
});

test('paths are relative to the nearest directory that holds all that was opened', async () => {
  const dir = scratch({ 'infra/main.tf': '', 'logs/job.txt': ERROR });
  const paths = [join(dir, 'infra'), join(dir, 'logs/job.txt')];
  expect(await formatsIn(...paths, paths[0])).toEqual({ 'infra/main.tf': 'configuration', 'logs/job.txt': 'console' });
  expect(locate(paths)).toBe(dir);
});

test('a link out of what was opened is followed only to what Terraform would load, and never round a loop', async () => {
  const dir = scratch({ 'common.tf': '#', 'secret.txt': 'x', 'infra/shared/a.txt': '' });
  symlinkSync('../common.tf', join(dir, 'infra/common.tf'));
  symlinkSync('../secret.txt', join(dir, 'infra/out.txt'));
  symlinkSync('shared/a.txt', join(dir, 'infra/in.txt'));
  symlinkSync('nowhere', join(dir, 'infra/lost.tf'));
  symlinkSync('..', join(dir, 'infra/shared/loop'));
  const { files, texts } = await loadEvidence([join(dir, 'infra')]);
  expect([...texts.keys()]).toEqual(['common.tf', 'in.txt', 'shared/a.txt']);
  expect(files.filter(({ problems }) => problems.length > 0).map(({ path }) => path)).toEqual(['lost.tf', 'out.txt']);
  expect((await loadEvidence([join(dir, 'infra')], { uploaded: true })).texts.has('common.tf')).toBe(false);
});

test('a missing path and an empty directory are refused by name', async () => {
  const dir = scratch();
  await expect(loadEvidence([dir])).rejects.toThrow(new Refusal(`${dir} holds no files.`));
  await expect(loadEvidence([join(dir, 'x')])).rejects.toThrow(`${join(dir, 'x')}: There is no such file`);
});

test('one bad file does not hide the rest', async () => {
  const { files } = await loadEvidence([scratch({ a: 'PK\x03\x04', b: STATE })]);
  expect(files).toMatchObject([{ problems: [expect.stringContaining('cut off')] }, { format: 'state' }]);
});

test.each([
  ['a byte-order mark', Buffer.from(`\ufeff${STATE}`)],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${STATE.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('a state reads the same with %s', async (_, bytes) => {
  const valuesOf = ({ pieces }) => pieces[0].objects.map(({ address, value }) => [address, value()]);
  expect(valuesOf(await readingOf(bytes))).toEqual(valuesOf(await readingOf(STATE)));
});

test('pasted text needs no path', async () => {
  expect(await loadEvidence([], { pasted: ERROR })).toMatchObject({
    name: 'pasted text',
    files: [{ format: 'console' }],
  });
});

test('loading reports its progress and can be cancelled', async () => {
  const [controller, seen] = [new AbortController(), []];
  const onProgress = ({ done }) => seen.push(done) === 3 && controller.abort();
  await expect(loadEvidence([workdirOf('acme-004')], { onProgress, signal: controller.signal })).rejects.toThrow(
    'aborted',
  );
  expect(seen).toHaveLength(3);
  expect(seen[2]).toBeGreaterThan(seen[1]);
});
