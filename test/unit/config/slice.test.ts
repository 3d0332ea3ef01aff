import { expect, test } from 'vitest';
import { loadConfiguration } from '../../../shared/config/load.ts';
import { slice, sliceVariables } from '../../../shared/config/slice.ts';
import { blockOf } from '../../../shared/model/address.ts';
import { string } from '../../../shared/model/value.ts';
import { CASES } from '../../support/cases.ts';
import { load, textsIn, worldOf } from './support.ts';

const sliced = (configuration, keep) =>
  Object.fromEntries(slice(configuration, keep).map(({ path, text }) => [path, text]));

const configuration = load({
  'main.tf': `
terraform {
  backend "s3" {}
  required_providers {
    a = { source = "owner/a" }
    b = { source = "owner/b" }
  }
}
provider "a" { token = var.token }
provider "b" {}
variable "token" { sensitive = true }
variable "unused" {}
resource "a_x" "origin" {}
resource "b_x" "bystander" {}
module "m" {
  source     = "owner/m/a"
  version    = "1.0.0"
  used       = a_x.origin.id
  unused     = b_x.bystander.id
  depends_on = [a_x.origin, b_x.bystander]
}`,
  'terraform.tfvars': 'token = "t"',
  '.terraform/modules/modules.json': '{"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]}',
  '.terraform/modules/m/main.tf.json': JSON.stringify({
    variable: { used: {}, unused: {} },
    resource: {
      a_x: { victim: { body: '${templatefile("${path.module}/t", { v = var.used })}', key: '${file("key.pem")}' } },
    },
  }),
  '.terraform/modules/m/t': '${v}',
  'key.pem': 'private',
});
const VICTIM = [{ block: 'module.m.a_x.victim' }];

test('a slice holds what its blocks require and nothing else', () => {
  const files = sliced(configuration, VICTIM);
  expect(Object.keys(files)).toEqual(['main.tf', 'installed/m/main.tf.json', 'installed/m/t', 'key.pem']);
  expect(files['main.tf'].replace(/\s+/g, ' ')).toBe(
    'terraform { required_providers { a = { source = "owner/a" } } } provider "a" { token = var.token } ' +
      'variable "token" { sensitive = true } resource "a_x" "origin" {} ' +
      'module "m" { source = "./installed/m" used = a_x.origin.id depends_on = [a_x.origin] } ',
  );
  expect(files['key.pem']).not.toContain('private');
  const evaluator = load(files).evaluator(worldOf({ 'a_x.origin': { id: 'o' } }));
  expect(evaluator.argument('module.m.a_x.victim', 'body').value).toEqual(string('o'));
});

test('a slice of some arguments leaves out what the others require', () => {
  const files = sliced(configuration, [{ ...VICTIM[0], arguments: ['key'] }]);
  expect(
    load(files)
      .declarations()
      .map(({ block }) => block),
  ).toEqual(['module.m.a_x.victim']);
});

test('the root variables of a slice come with their values', () => {
  expect(sliceVariables(configuration, VICTIM)).toEqual([
    { name: 'token', sensitive: true, hasDefault: false, assigned: string('t') },
  ]);
});

test.each(CASES.filter(({ findings }) => findings[0]?.resource))(
  'the victim of $name reads the same in its slice',
  ({ workdir, findings }) => {
    const whole = loadConfiguration(textsIn(workdir), '');
    const block = blockOf(findings[0].resource);
    const part = load(sliced(whole, [{ block }]));
    const readings = (each) => [...each.declaration(block).arguments.keys()].map((name) => each.mayRead(block, name));
    expect([part.problems, part.missingModules, readings(part)]).toEqual([[], [], readings(whole)]);
    const undeclared = readings(part)
      .flat()
      .filter((reading) => !part.declaration(reading.block));
    expect(undeclared).toEqual([]);
  },
);
