import { describe, expect, test } from 'vitest';
import { readConsole } from '../../../../shared/formats/console/read.ts';
import { groupBy } from '../../../../shared/model/collections.ts';
import { formatValue, markSensitive, string, UNCHANGED, UNRECORDED, valueAt } from '../../../../shared/model/value.ts';
import { piecesOf, plansOf, RECORDED, updateOf } from './reading.ts';

const changesOf = (text: string) => plansOf(text).flatMap((plan) => plan.changes());
const sidesOf = (text: string) => changesOf(text).flatMap((change) => [change.before(), change.after()]);
const printed = (text: string) => sidesOf(text).map(formatValue);

test.each(RECORDED)('$name is read whole', ({ text }) => {
  const reading = readConsole(text, 'file');
  expect(reading?.problems).toEqual([]);
  const units = [...groupBy(reading?.pieces ?? [], ({ unit }) => unit).values()];
  expect(units.map((pieces) => pieces.map(({ is }) => is).join(' ')).join()).toMatch(
    /^(,?(plan apply|plan|apply)(?=,|$))+$/,
  );
});

describe('values of 0.12 and later', () => {
  test.each([
    [
      'attributes',
      `
      ~ a = "x -> y" -> (known after apply)
      - b = 1.50 -> null
      + c = true`,
      '{ a = "x -> y", b = 1.5, c = null }',
      '{ a = (known after apply), b = null, c = true }',
    ],
    [
      'map keys, which are absent unless that would read as unchanged',
      `
      ~ all  = {
          - "a" = "1" -> null
        }
      ~ some = {
          - "a" = "1" -> null
            # (2 unchanged elements hidden)
        }`,
      '{ all = { a = "1" }, some = { a = "1", … } }',
      '{ all = {}, some = { a = null, … } }',
    ],
    [
      'hidden elements, which keep their positions',
      `
      ~ l = [
            # (2 unchanged elements hidden)
            "c",
          ~ "d" -> "e",
          + [],
          ~ (known after apply),
        ]`,
      '{ l = [(unchanged), (unchanged), "c", "d"] }',
      '{ l = [(unchanged), (unchanged), "c", "e", [], (known after apply)] }',
    ],
    [
      'blocks',
      `
      + rule {
          + port = 80
        }
      + disk (known after apply)
      - zone "a" {}
        # (1 unchanged block hidden)`,
      '{ rule = […], disk = […], zone = { a = {}, … }, … }',
      '{ rule = [{ port = 80 }, …], disk = (known after apply), zone = { … }, … }',
    ],
    [
      'a block that may stand for any number',
      `
      + disk {
          + name = (known after apply)
          + size = (known after apply)
        }`,
      '{ disk = [] }',
      '{ disk = [{ name = (known after apply), size = (known after apply) }, …] }',
    ],
    [
      'a collection replaced whole',
      `
      ~ l = [
          - "a",
        ] -> (known after apply)
      ~ t = "x" -> {
          + __proto__ = 1
        }`,
      '{ l = ["a"], t = "x" }',
      '{ l = (known after apply), t = { __proto__ = 1 } }',
    ],
    [
      'a heredoc that imitates a plan',
      `
      ~ h = <<-EOT
            - item
          - }
          + EOT

            Error: no
        EOT`,
      String.raw`{ h = "- item\n}\n\nError: no" }`,
      String.raw`{ h = "- item\nEOT\n\nError: no" }`,
    ],
    [
      'JSON that becomes other text',
      `
      ~ j = jsonencode(
            {
              - a = 1
            }
        ) -> <<-EOT
            text
        EOT`,
      '{ j = { a = 1 } }',
      '{ j = "text" }',
    ],
    [
      'a line that was edited by hand',
      `
      ~ <some block> {
          ~ a = 1 -> 2
        }
      ~ b = 1 -> 2`,
      '{ b = 1, … }',
      '{ b = 2, … }',
    ],
    [
      'symbols moved to the left edge',
      `
!       a = 1 -> 2
+       b = [
+           "x",
        ]`,
      '{ a = 1, b = null }',
      '{ a = 2, b = ["x"] }',
    ],
  ])('%s', (_, body, before, after) => {
    expect(printed(updateOf(body))).toEqual([before, after]);
  });

  test('what is not shown exactly is unrecorded', () => {
    const [before, after] = sidesOf(
      updateOf(`
        kept    = (sensitive value)
      ~ changed = (sensitive value)
      # Warning: this attribute value will be marked as sensitive and will not
      # display in UI output after applying this change. The value is unchanged.
      ~ marked  = (sensitive value)
      ~ spaced  = jsonencode( # whitespace changes
            {
                a = 1
            }
        )
        text    = <<~EOT
            a
        EOT
      ~ secret {
          # At least one attribute in this block is (or was) sensitive,
          # so its contents will not be displayed.
        }`),
    );
    const both = (...path) => [valueAt(before, path), valueAt(after, path)];
    const twice = (value) => [value, value];
    expect(both('kept')).toEqual(twice(markSensitive(UNCHANGED)));
    expect(both('changed')).toEqual(twice(markSensitive(UNRECORDED)));
    expect(both('marked')).toEqual([UNCHANGED, markSensitive(UNCHANGED)]);
    expect(both('spaced')).toEqual(twice({ ...UNRECORDED, shown: expect.objectContaining({ kind: 'object' }) }));
    expect(both('text')).toEqual(twice({ ...UNCHANGED, shown: string('a') }));
    expect(both('secret', 0)).toEqual(twice(markSensitive(UNRECORDED)));
  });

  test('what a cut-off body leaves out is not called unchanged', () => {
    const text = updateOf('\n      ~ a = 1 -> 2\n      ~ b = 100 -> 200');
    const cut = text.slice(0, text.indexOf('200') + 1);
    expect(plansOf(cut)).toMatchObject([{ cutOff: true }]);
    expect(['a', 'b', 'c'].map((name) => valueAt(sidesOf(cut)[1], [name]))).toMatchObject([
      { value: '2' },
      UNRECORDED,
      UNRECORDED,
    ]);
  });
});

test('headers give moves, imports, reasons, deposed objects and drift', () => {
  const [plan, ...others] = plansOf(`aws_x.a: Refreshing state... [id=i-1]

Note: Objects have changed outside of OpenTofu

  # aws_x.a has changed
  ~ resource "aws_x" "a" {
      ~ n = 1 -> 2
    }

OpenTofu will perform the following actions:

  # aws_x.a must be replaced
  # (moved from aws_x.old["a b"])
+/- resource "aws_x" "a" {
      ~ l = [
          + 1,
        ] # forces replacement
      ~ n = 2 -> 1 # forces replacement
    }

  # aws_x.a (deposed object 0a1b) will be destroyed
  - resource "aws_x" "a" {}

  # aws_x.b will be imported
    resource "aws_x" "b" {
        id = "b"
    }

 # aws_x.c will no longer be managed by Terraform, but will not be destroyed
 . resource "aws_x" "c" {
        id = "c"
    }

Plan: 1 to import, 1 to add, 0 to change, 2 to destroy.

Changes to Outputs:
  + url = "u"
  - old = [
      - 1,
    ] -> null
`);
  expect(others).toEqual([]);
  expect(plan).toMatchObject({ tool: { name: 'tofu' }, cutOff: undefined, refreshed: new Map([['aws_x.a', 'i-1']]) });
  expect(plan.drift()).toMatchObject([{ address: 'aws_x.a', action: 'update' }]);
  expect(plan.changes()).toMatchObject([
    { action: 'replace', line: 12, movedFrom: 'aws_x.old["a b"]', createBeforeDestroy: true, forcedBy: [['l'], ['n']] },
    { action: 'delete', deposed: '0a1b' },
    { action: 'no-op', importing: '' },
    { action: 'forget' },
  ]);
  expect(plan.outputs().map(({ name, action }) => `${name} ${action}`)).toEqual(['url create', 'old delete']);
});

describe('plans of 0.11 and older', () => {
  const plan = `
-/+ module.a.b.aws_x.y.0 (new resource required)
      id:              "i-1" => <computed> (forces new resource)
      name:            "a => b" => "\${aws_z.w.id}" (forces new resource)
      rule.#:          "1" => "1"
      rule.48151.port: "80" => "0"
      rule.62342.port: "" => "443"
      zones.#:         "2" => "1"
      zones.0:         "a" => "a"
      zones.1:         "b" => ""

Plan: 1 to add, 0 to change, 1 to destroy.`;
  const oneLine = plan.replace(/\s+/g, ' ');

  test.each([plan, oneLine])('have removed elements absent and interpolations unknown', (text) => {
    expect(changesOf(text)).toMatchObject([{ address: 'module.a.module.b.aws_x.y[0]', forcedBy: [['name']] }]);
    expect(printed(text)).toEqual([
      '{ id = "i-1", name = "a => b", rule = [{ port = "80", … }], zones = ["a", "b"], … }',
      '{ id = (known after apply), name = (known after apply), rule = [{ port = "443", … }], zones = ["a"], … }',
    ]);
  });

  test('are not confused with a list in prose', () => {
    expect(piecesOf('Affected resources\n\n- aws_instance.web\n- main.tf\n')).toEqual([]);
  });
});

test('a plan that lists less than its summary counts is cut off', () => {
  expect(plansOf(updateOf('').replace('1 to change', '2 to change'))).toMatchObject([{ cutOff: true }]);
});

test('"No changes." is a whole plan', () => {
  const [plan] = plansOf('No changes. Your infrastructure matches the configuration.\n');
  expect([plan.changes(), plan.cutOff]).toEqual([[], undefined]);
});
