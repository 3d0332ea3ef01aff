// Untrusted files through the real command. Each reader's own limits are tested beside it.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scratch } from '../../support/cases.ts';
import { faultline } from '../../support/command.ts';

function directoryWith(files: Record<string, string | Uint8Array>): string {
  const directory = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

const errorAt = (victim: string) => `
Error: Provider produced inconsistent final plan

When expanding the plan for ${victim} to include new values learned so far during apply, provider
"registry.example.com/example/x" produced an invalid new value for .a: was cty.StringVal("1"), but now cty.StringVal("2").
`;

const stateWith = (serial: number, attributes: string) => `{
  "version": 4, "terraform_version": "1.9.0", "serial": ${serial}, "lineage": "l",
  "resources": [{ "mode": "managed", "type": "x_y", "name": "__proto__",
    "instances": [{ "index_key": "__proto__", "attributes": ${attributes} }] }]
}`;

test('__proto__ is traced like any other name', async () => {
  const origin = 'x_y.__proto__["__proto__"]';
  const directory = directoryWith({
    'main.tf': `
      resource "x_y" "__proto__" { for_each = { __proto__ = 1 } }
      locals { __proto__ = { constructor = ${origin}.__proto__ } }
      resource "x_y" "toString" { a = local.__proto__.constructor }`,
    'terraform.tfstate.backup': stateWith(1, '{ "id": "i", "__proto__": "1" }'),
    'terraform.tfstate': stateWith(2, '{ "id": "i", "__proto__": "2" }'),
    'apply.txt': `${origin}: Modifying... [id=i]\n${origin}: Modifications complete after 0s [id=i]\n${errorAt('x_y.toString')}`,
  });
  const { stdout } = await faultline(['diagnose', directory, '--json']).ended;
  expect(JSON.parse(stdout).findings).toMatchObject([
    { resource: 'x_y.toString', origin: { resource: origin, attribute: '__proto__' }, via: ['local.__proto__'] },
  ]);
});

test('from outside what was opened, nothing but the modules that are called reaches a bundle', async () => {
  const outside = directoryWith({ 'text.tpl': 'private words', 'main.tf': 'output "o" { value = "called" }' });
  const directory = directoryWith({
    'main.tf': `
      module "above" { source = "../${outside.split(/[\\/]/).at(-1)}" }
      module "linked" { source = "./linked" }
      module "listed" { source = "a/b/c" }
      resource "x_y" "victim" {
        a = [
          file("${outside}/text.tpl"), templatefile("${outside}/text.tpl", {}), templatefile("linked.tpl", {}),
          module.above.o, module.linked.o, module.listed.o,
        ]
      }`,
    '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'listed', Source: 'a/b/c', Dir: outside }] }),
    'apply.txt': errorAt('x_y.victim'),
  });
  symlinkSync(outside, join(directory, 'linked'));
  symlinkSync(join(outside, 'text.tpl'), join(directory, 'linked.tpl'));
  symlinkSync(join(outside, 'text.tpl'), join(directory, 'linked.tf'));

  const bundle = join(scratch(), 'bundle.zip');
  await faultline(['report', directory, '--real-values', '--out', bundle]).ended;
  const members = Object.values(unzipSync(readFileSync(bundle))).map((bytes) => strFromU8(bytes));
  expect(members.join()).toContain('module.linked.o');
  expect(members.join()).toContain('It is a link that leads out');
  expect(members.join()).not.toContain('private words');
});

test('a bundle that expands a thousandfold is refused', async () => {
  const directory = directoryWith({ 'a.zip': zipSync({ 'analysis.json': strToU8(' '.repeat(5e6)) }) });
  const { status, stderr } = await faultline(['diagnose', join(directory, 'a.zip')]).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/a.zip: .*limit of 400 times its size/)]);
});

test('an input that could not be read is no all-clear', async () => {
  const directory = directoryWith({
    'main.tf': 'resource "x_y" "a" {}',
    'apply.txt': `x_y.b: Creating...\nx_y.b (local-exec): ${'x'.repeat(17 * 2 ** 20)}\n${errorAt('x_y.a')}`,
    'apply.gz': gzipSync(strToU8(errorAt('x_y.a'))),
    'cut.tfstate': stateWith(1, '{}').slice(0, -20),
    'done.txt': 'Apply complete! Resources: 0 added, 0 changed, 0 destroyed.\n',
  });
  const diagnose = (...files: string[]) =>
    faultline(['diagnose', ...['main.tf', ...files].map((file) => join(directory, file))]).ended;
  const warning = expect.stringMatching(/^NOT ALL COULD BE READ/);
  expect(await diagnose('apply.txt')).toMatchObject({ status: 2, stdout: expect.stringMatching(/Line 2 is longer/) });
  expect(await diagnose('apply.gz')).toMatchObject({ status: 1, stderr: expect.stringMatching(/apply.gz: .*unpack/) });
  expect(await diagnose('cut.tfstate')).toMatchObject({ status: 1, stdout: warning });
  expect(await diagnose('cut.tfstate', 'done.txt')).toMatchObject({ status: 0, stdout: warning });
});
