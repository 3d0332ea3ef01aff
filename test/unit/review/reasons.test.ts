import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../support/cases.ts';
import { planText } from '../../support/diagnose.ts';
import { created, destroyed, kept, LATER, planned, postponed, replaced, updated } from '../../support/plans.ts';
import { reasonsIn, reviewIn } from '../../support/reviews.ts';

test('two edits that read one unchanged variable stay apart', async () => {
  const dir = planned(
    `variable "site" { default = "campus" }
    resource "x_a" "a" { name = "\${var.site}-web2" }
    resource "x_a" "b" { name = "\${var.site}-db2" }`,
    {
      'x_a.a': updated({ name: 'campus-web' }, { name: 'campus-web2' }),
      'x_a.b': updated({ name: 'campus-db' }, { name: 'campus-db2' }),
    },
  );
  expect(await reasonsIn(dir)).toEqual([
    'edit: x_a.a sets name differently. x_a.a',
    'edit: x_a.b sets name differently. x_a.b',
  ]);
});

test('a variable that an unchanged argument still holds is not the edit', async () => {
  const dir = planned(
    `variable "large" { default = 64 }
    resource "x_a" "old" { size = var.large }
    resource "x_a" "grown" { size = var.large }`,
    { 'x_a.old': kept({ size: 64 }), 'x_a.grown': updated({ size: 8 }, { size: 64 }) },
  );
  expect(await reasonsIn(dir)).toEqual(['edit: x_a.grown sets size differently. x_a.grown']);
});

test('a value that is worked out names the other place that may have been edited', async () => {
  const dir = planned('variable "disks" { default = 3 }\nresource "x_a" "a" { size = var.disks * 10 }', {
    'x_a.a': updated({ size: 20 }, { size: 30 }),
  });
  expect(await reasonsIn(dir)).toEqual(['edit: x_a.a sets size differently, or else var.disks changed. x_a.a']);
});

test('an edit is found behind a value that is unknown anyway', async () => {
  const dir = planned(
    `variable "release" { default = "2.0" }
    resource "x_key" "k" {}
    resource "x_app" "a" { image = "app:\${var.release}@\${x_key.k.id}" }`,
    {
      'x_key.k': replaced({ id: 'k1' }, {}, 'replace_because_tainted'),
      'x_app.a': updated({ image: 'app:1.0@k1' }, { image: LATER }),
    },
  );
  expect(await reasonsIn(dir)).toEqual([
    'requested: x_key.k is tainted, so it is replaced. x_app.a x_key.k',
    'edit: var.release has a new value. x_app.a',
  ]);
});

test('an edit that would only update an object is not behind its replacement, nor behind what follows', async () => {
  const change = replaced({ id: 'd1', zone: 'a', size: 1 }, { zone: 'b' });
  const dir = planned(
    'resource "x_disk" "d" {\n zone = "b"\n size = 2\n}\nresource "x_vm" "v" { disk = x_disk.d.id }',
    {
      'x_disk.d': { ...change, after: { ...change.after, size: 2 } },
      'x_vm.v': updated({ disk: 'd1' }, { disk: LATER }),
    },
  );
  const { reasons, dangers } = await reviewIn(dir);
  expect(reasons.map(({ line, changes }) => [line, changes])).toEqual([
    [2, ['x_disk.d', 'x_vm.v']],
    [3, ['x_disk.d']],
  ]);
  expect(dangers).toMatchObject([{ forcedBy: ['zone'], reasons: [reasons[0].id], losesData: true }]);
});

test('a replacement that nothing accounts for is said to be so, beside the edit that would only update it', async () => {
  const change = replaced({ size: 1, host: 'h1' }, { host: LATER });
  const dir = planned('resource "x_vm" "v" { size = 2 }', {
    'x_vm.v': { ...change, after: { ...change.after, size: 2 } },
  });
  const { reasons, dangers } = await reviewIn(dir);
  expect(reasons.map(({ reason }) => reason)).toEqual(['edit', null]);
  expect(dangers[0].reasons).toEqual([reasons[1].id]);
});

test('drift that only turns null into empty is no reason, and drift beside an edit is one', async () => {
  const dir = planned(
    'resource "x_a" "a" { tags = { Team = "b" } }\nresource "x_a" "b" { days = 90 }',
    { 'x_a.a': updated({ tags: {} }, { tags: { Team: 'b' } }), 'x_a.b': updated({ days: 1 }, { days: 90 }) },
    { drift: { 'x_a.a': updated({ tags: null }, { tags: {} }), 'x_a.b': updated({ days: 30 }, { days: 1 }) } },
  );
  expect((await reviewIn(dir)).reasons.map(({ reason, changes }) => `${reason} ${changes}`).sort()).toEqual([
    'drift x_a.b',
    'edit x_a.a',
    'edit x_a.b',
  ]);
});

test('a data source that waits for an unknown argument is no reason of its own', async () => {
  const dir = planned(
    `resource "x_a" "a" { name = "new" }
    data "x_b" "b" { of = x_a.a.id }
    resource "x_c" "c" { text = data.x_b.b.text }`,
    {
      'x_a.a': replaced({ id: 'a1', name: 'old' }, { name: 'new' }),
      'data.x_b.b': postponed({ of: LATER, text: LATER }, 'read_because_config_unknown'),
      'x_c.c': updated({ text: 'hello' }, { text: LATER }),
    },
  );
  expect(await reasonsIn(dir)).toEqual(['edit: x_a.a sets name differently. data.x_b.b x_a.a x_c.c']);
});

test('a policy that differs only in layout recurs', async () => {
  const dir = planned('resource "x_a" "a" { policy = jsonencode({ Action = ["s3:Get"] }) }', {
    'x_a.a': updated({ policy: '{ "Action": "s3:Get" }' }, { policy: '{"Action":["s3:Get"]}' }),
  });
  expect((await reviewIn(dir)).reasons).toMatchObject([{ reason: 'recurring' }]);
});

test('a removed block takes along the argument that held its id', async () => {
  const dir = planned('resource "x_vm" "v" { groups = ["sg-000001"] }', {
    'x_group.old': destroyed({ id: 'sg-000002' }),
    'x_vm.v': updated({ groups: ['sg-000001', 'sg-000002'] }, { groups: ['sg-000001'] }),
  });
  expect(await reasonsIn(dir)).toEqual(['edit: x_group.old is no longer in the configuration. x_group.old x_vm.v']);
});

test('a new block over an old collection is not an edit of that collection', async () => {
  const dir = planned(
    `variable "zones" { default = ["a", "b"] }
    resource "x_a" "old" { for_each = toset(var.zones) }
    resource "x_b" "new" { for_each = toset(var.zones) }`,
    { 'x_a.old["a"]': kept({}), 'x_a.old["b"]': created({}), 'x_b.new["a"]': created({}), 'x_b.new["b"]': created({}) },
  );
  expect(await reasonsIn(dir)).toEqual([
    'edit: x_b.new is new. x_b.new["a"] x_b.new["b"]',
    'edit: var.zones has a new entry. x_a.old["b"]',
  ]);
});

test('a key that leaves a map and a setting that changes in it are two edits', async () => {
  const dir = planned(
    `variable "sites" { default = { b = { disks = 1 } } }
    module "site" {
      source   = "./site"
      for_each = var.sites
      disks    = each.value.disks
    }`,
    {
      'module.site["a"].x_disk.d[0]': destroyed({}),
      'module.site["b"].x_disk.d[0]': kept({}),
      'module.site["b"].x_disk.d[1]': destroyed({}),
    },
  );
  mkdirSync(join(dir, 'site'));
  writeFileSync(join(dir, 'site/main.tf'), 'variable "disks" {}\nresource "x_disk" "d" { count = var.disks }');
  expect((await reasonsIn(dir)).sort()).toEqual([
    'edit: var.sites has a new value. module.site["b"].x_disk.d[1]',
    'edit: var.sites has lost an entry. module.site["a"].x_disk.d[0]',
  ]);
});

test('a block that is repeated over another follows its new key', async () => {
  const dir = planned('resource "x_a" "a" { for_each = toset(["p", "q"]) }\nresource "x_b" "b" { for_each = x_a.a }', {
    'x_a.a["p"]': kept({}),
    'x_a.a["q"]': created({}),
    'x_b.b["p"]': kept({}),
    'x_b.b["q"]': created({}),
  });
  expect(await reasonsIn(dir)).toEqual(['edit: x_a.a gains instances: its for_each was edited. x_a.a["q"] x_b.b["q"]']);
});

test('switches that one list sets are one edit of that list', async () => {
  const dir = planned(
    `variable "canaries" { default = ["a", "b"] }
    locals {
      a = contains(var.canaries, "a")
      b = contains(var.canaries, "b")
    }
    resource "x_a" "a" { size = local.a ? 2 : 1 }
    resource "x_a" "b" { size = local.b ? 4 : 3 }`,
    { 'x_a.a': updated({ size: 1 }, { size: 2 }), 'x_a.b': updated({ size: 3 }, { size: 4 }) },
  );
  expect(await reasonsIn(dir)).toEqual(['edit: var.canaries has a new value. x_a.a x_a.b']);
});

test('a plan to destroy is one request, and a deposed object a danger of its own', async () => {
  const gone = { actions: ['delete'], before: {} };
  const all = planned('resource "x_a" "a" {}\nresource "x_a" "b" {}', { 'x_a.a': gone, 'x_a.b': gone });
  expect((await reviewIn(all)).reasons).toMatchObject([{ reason: 'requested', changes: ['x_a.a', 'x_a.b'] }]);
  const { reasons, dangers } = await reviewIn(
    planned('resource "x_a" "a" {}', { 'x_a.a': { ...gone, deposed: '00aa' } }),
  );
  expect(dangers).toMatchObject([{ resource: 'x_a.a', deposed: '00aa', reasons: [reasons[0].id] }]);
});

test('without the configuration, equal differences share a reason', async () => {
  const text = planText({ 'x_a.a': ['~ owner = "a" -> "b"'], 'x_b.b': ['~ owner = "a" -> "b"', '~ size = 1 -> 2'] });
  expect(await reasonsIn(scratch({ 'plan.txt': text }))).toEqual([
    'edit: A new value for owner of x_a.a and x_b.b. x_a.a x_b.b',
    'edit: A new value for size of x_b.b. x_b.b',
  ]);
});

test('a first apply has new blocks, and no value that changed', async () => {
  const dir = planned(
    `variable "sites" { default = 1 }
    resource "x_a" "a" { count = var.sites }
    resource "x_b" "b" { count = var.sites }`,
    { 'x_a.a[0]': created({}), 'x_b.b[0]': created({}) },
  );
  expect(await reasonsIn(dir)).toEqual(['edit: x_a.a is new. x_a.a[0]', 'edit: x_b.b is new. x_b.b[0]']);
});

test('what a switch chooses was not edited', async () => {
  const dir = planned(
    `variable "tier" { default = "large" }
    locals { sizes = { small = 2, large = 8 } }
    resource "x_a" "vm" { cpus = local.sizes[var.tier] }
    resource "x_a" "bill" { tier = var.tier }`,
    { 'x_a.vm': updated({ cpus: 2 }, { cpus: 8 }), 'x_a.bill': updated({ tier: 'small' }, { tier: 'large' }) },
  );
  expect(await reasonsIn(dir)).toEqual(['edit: var.tier has a new value. x_a.bill x_a.vm']);
});

test('a rename elsewhere does not hand the object of one key to another', async () => {
  const dir = planned(
    `resource "x_file" "fresh" { name = "rules" }
    resource "x_password" "pin" {
      for_each = toset(["di"])
      length   = 12
    }`,
    {
      'x_file.old': destroyed({ name: 'rules' }),
      'x_file.fresh': created({ name: 'rules' }),
      'x_password.pin["bo"]': destroyed({ length: 12 }, 'delete_because_each_key'),
      'x_password.pin["di"]': created({ length: 12 }),
    },
  );
  expect((await reviewIn(dir)).moves).toMatchObject([{ from: 'x_file.old', to: 'x_file.fresh' }]);
});

test('objects that are alike are one rename, which pairs none of them', async () => {
  const dir = planned('resource "x_id" "c" { bytes = 8 }\nresource "x_id" "d" { bytes = 8 }', {
    ...{ 'x_id.a': destroyed({ bytes: 8 }), 'x_id.b': destroyed({ bytes: 8 }) },
    ...{ 'x_id.c': created({ bytes: 8 }), 'x_id.d': created({ bytes: 8 }) },
  });
  expect(await reasonsIn(dir)).toEqual([
    'rename: What is destroyed as x_id.a and x_id.b is configured like what is created as x_id.c and x_id.d, without a moved block. x_id.a x_id.b x_id.c x_id.d',
  ]);
});
