import { expect, test } from 'vitest';
import { formatPlace } from '../../../shared/model/place.ts';
import { formatValue } from '../../../shared/model/value.ts';
import { handleOf, ownedLine } from '../../../shared/trace/owned.ts';
import { scratch } from '../../support/cases.ts';
import { investigationOf } from '../../support/diagnose.ts';

const sceneIn = async (files) => (await investigationOf(scratch(files))).scene;
const within = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${directory}/${path}`, text]));

const MAIN =
  'module "far" {\n  source = "a/b/c"\n  title = "t"\n  tags = {}\n}\nresource "x_y" "own" {\n  a = var.site\n  b = var.other\n}\n';
const VARIABLES = 'variable "site" {}\nvariable "other" { default = "unused" }\n';
const DOWNLOADED = within('.terraform/modules', {
  'modules.json': JSON.stringify({ Modules: [{ Key: 'far', Dir: '.terraform/modules/far' }] }),
  'far/main.tf':
    'locals { name = var.title }\nmodule "inner" {\n source = "./inner"\n name = local.name\n tags = var.tags\n}',
  'far/inner/main.tf':
    'resource "x_y" "z" {\n count = length(var.name)\n label = var.name\n tags = merge({ N = var.name }, var.tags)\n fixed = 1\n}',
});
const FAR = 'module.far.module.inner.x_y.z[0]';

test.each([
  ['x_y.own', 'a', { place: { line: 7 }, isDirect: true }],
  [FAR, 'label', { place: { line: 3 }, module: 'module.far', input: 'title', isDirect: false }],
  [FAR, 'count', { place: { line: 3 }, input: 'title' }],
  [FAR, 'tags', { place: { line: 4 }, input: 'tags' }],
  [FAR, 'fixed', { place: { line: 1 }, input: undefined }],
  ['module.far.module.inner', undefined, { place: { line: 1 }, isDirect: false }],
  ['module.far', undefined, { place: { line: 1 }, isDirect: true }],
])('the line that the user owns for %s, %s', async (address, argument, expected) => {
  const { configuration } = await sceneIn({ 'main.tf': MAIN, ...DOWNLOADED });
  expect(handleOf(configuration, address, argument)).toMatchObject({
    ...expected,
    place: { file: 'main.tf', ...expected.place },
  });
});

const unit = (source) => ({
  'live/a/terragrunt.hcl': `terraform {\n  source = "${source}"\n}\ninputs = {\n  site = "oslo"\n  other = local.x\n}\n`,
  ...within('live/a/.terragrunt-cache/h/h', { 'main.tf': MAIN, 'variables.tf': VARIABLES, ...DOWNLOADED }),
});

test("the copy in a unit's cache is known by its original, even one that was edited since", async () => {
  const { configuration } = await sceneIn({ ...unit('../../stack'), 'stack/main.tf': `\n\n${MAIN}` });
  expect(formatPlace(ownedLine(configuration, [], FAR, 'tags'))).toBe('stack/main.tf:4');
  expect(configuration.texts.get('stack/main.tf')).toBe(MAIN);
});

test('of a unit whose source is downloaded, the user owns the inputs, which are known where written out', async () => {
  const { configuration, evaluator } = await sceneIn(unit('git::https://example.com/stack.git'));
  expect(formatPlace(ownedLine(configuration, [], 'x_y.own', 'a'))).toBe('live/a/terragrunt.hcl:4');
  const [site, other] = ['a', 'b'].map((name) => evaluator('planned').argument('x_y.own', name).value);
  expect([formatValue(site), other.kind]).toEqual(['"oslo"', 'unrecorded']);
});

const INCLUDE = 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n';

test.each([
  ['sets it', { 'root.hcl': 'inputs = {\n  other = "given"\n}\n' }, 'unrecorded'],
  ['merges its inputs', { 'root.hcl': 'inputs = merge(local.a, local.b)\n' }, 'unrecorded'],
  ['is not at hand', {}, 'unrecorded'],
  ['sets only another', { 'root.hcl': 'inputs = {\n  site = "oslo"\n}\n' }, 'string'],
  ['has no inputs', { 'root.hcl': 'generate "backend" {\n  path = "backend.tf"\n}\n' }, 'string'],
])("a variable's default, where the file that its unit includes %s", async (_, included, kind) => {
  const files = { 'terragrunt.hcl': INCLUDE, 'main.tf': MAIN, 'variables.tf': VARIABLES };
  const { evaluator } = await sceneIn({ ...within('live/a', files), ...included });
  expect(evaluator('planned').argument('x_y.own', 'b').value.kind).toBe(kind);
});
