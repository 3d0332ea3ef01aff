// What `check` says of a configuration alone, held against the plans that the real tools make of it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cases.ts';
import { investigationOf } from '../support/diagnose.ts';
import { attempt, init, TOOLS } from './support.ts';

const HEAD = `
variable "secret" {
  default   = { a = "b" }
  sensitive = true
}
variable "given" {}
resource "terraform_data" "text" { input = "x" }
resource "terraform_data" "pair" { input = ["x", "y"] }
resource "terraform_data" "bare" {}
resource "terraform_data" "many" { count = 2 }
locals {
  id = terraform_data.text.id
  m  = { x = local.id, y = "k" }
  l  = [local.id, "k"]
}
module "typed" {
  source = "./typed"
  list   = local.l
  set    = local.l
  map    = local.m
}
`;

const TYPED = ['list', 'set', 'map']
  .map((name) => `variable "${name}" { type = ${name}(string) }\noutput "${name}" { value = var.${name} }\n`)
  .join('');

const ask = (condition: string) => `count = ${condition} ? 1 : 0`;

const ARGUMENTS = [
  ...[
    'lookup(local.m, "y", "") != ""',
    'try(local.m.y, "") != ""',
    'can(local.m.x)',
    'can(local.m.y)',
    'local.id != null',
    'local.id != ""',
    '"p-${local.id}" != ""',
    'upper(local.id) != null',
    'false && local.id == "a"',
    'true || local.id == "a"',
    'var.given == "no" && local.id == "a"',
    'contains(local.l, "k")',
    'contains(local.l, "z")',
    'contains(keys(local.m), "x")',
    'coalesce("a", local.id) == "a"',
    'coalesce(local.id, "a") == "a"',
    'local.l != []',
    'local.m != null',
    'local.m == {}',
    'terraform_data.text != null',
    'terraform_data.text.input == "x"',
    'terraform_data.text.output == "x"',
    'terraform_data.bare.output == null',
    'startswith("p-${local.id}", "p-")',
    'anytrue([true, local.id == "a"])',
    'alltrue([false, local.id == "a"])',
    'one(slice(local.l, 1, 2)) == "k"',
    'element(local.l, 1) == "k"',
    'length(module.typed.set) > 0',
    'var.secret.a == "b"',
    'timestamp() != ""',
    'timestamp() != null',
  ].map(ask),
  ...[
    'local.l',
    'local.m',
    'compact(local.l)',
    'distinct(local.l)',
    'sort(local.l)',
    'reverse(local.l)',
    'toset(local.l)',
    'toset([local.id])',
    'flatten([local.l, ["z"]])',
    'concat(local.l, ["z"])',
    'coalescelist(local.l, ["z"])',
    'setproduct(local.l, ["z"])',
    'chunklist(local.l, 1)',
    'values(local.m)',
    'split(",", local.id)',
    'formatlist("%s-x", local.l)',
    'terraform_data.many[*].id',
    'terraform_data.pair.output',
    '[for item in local.l : item]',
    '[for item in local.l : item if item != ""]',
    'module.typed.list',
    'module.typed.set',
  ].map((list) => `count = length(${list})`),
  'count = local.id == "a" ? 1 : 1',
  'count = var.given == "no" ? length(local.id) : 0',
  ...[
    'local.m',
    'try(local.m, {})',
    'tomap(local.m)',
    'merge(local.m, { z = "z" })',
    'toset(local.l)',
    'toset(keys(local.m))',
    'zipmap(["a", "b"], local.l)',
    'zipmap(local.l, ["a", "b"])',
    'jsondecode(jsonencode(local.m))',
    '{ for i, item in local.l : i => item }',
    '{ for item in local.l : item => item }',
    '{ for i, one in terraform_data.many : i => one.id }',
    '{ for key, item in local.m : key => item if key == "x" }',
    '{ for key, item in local.m : key => item if item != null }',
    'var.given == "no" ? toset(local.l) : []',
    'module.typed.map',
    'module.typed.set',
    'var.secret',
    '{ a = var.secret.a }',
    '{ for key, item in var.secret : key => item }',
    'merge(var.secret, local.m)',
    'nonsensitive(var.secret)',
    'toset([uuid()])',
    'toset([plantimestamp()])',
    '{ a = timestamp() }',
  ].map((keys) => `for_each = ${keys}`),
];

test.each(TOOLS)('check warns of just what %s refuses', async (tool) => {
  const blocks = ARGUMENTS.map((argument, i) => `resource "terraform_data" "n${i}" {\n  ${argument}\n}\n`);
  const dir = scratch({ 'main.tf': HEAD + blocks.join(''), 'typed/main.tf': TYPED });
  const warned = (await investigationOf(dir)).foreseen().map(({ resource }) => ARGUMENTS[resource.replace(/\D/g, '')]);

  init(tool, dir);
  // A plan may stop before it has met every error, so the refused blocks go until it passes.
  const refused = new Set<string>();
  for (let size = -1; size < refused.size;) {
    size = refused.size;
    writeFileSync(join(dir, 'main.tf'), HEAD + blocks.filter((_, i) => !refused.has(ARGUMENTS[i])).join(''));
    const { output } = attempt(tool, dir, ['plan', '-no-color', '-var=given=yes']);
    for (const [, i] of output.matchAll(/Error: Invalid (?:count|for_each) argument\s+on [^]*?"n(\d+)"/g))
      refused.add(ARGUMENTS[i]);
    if (size === refused.size) expect(output).not.toContain('Error:');
  }
  expect(refused.size).toBeGreaterThan(0);
  expect(warned.toSorted()).toEqual([...refused].sort());
});
