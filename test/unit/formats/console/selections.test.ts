// What people really select, and what other programs pack the output in.
import { describe, expect, test } from 'vitest';
import { readText } from '../../../../shared/formats/read.ts';
import { TextReader } from '../../../../shared/formats/text.ts';
import { formatTool } from '../../../../shared/model/tool.ts';
import { appliesOf, breachesOf, finalPlanError, meaningOf, pasted, piecesOf, plansOf, updateOf } from './reading.ts';

const CHANGED = '.size: was cty.StringVal("100%"), but now cty.StringVal("b")';
const box = (error: string) => [
  '╷',
  ...error
    .trim()
    .split('\n')
    .map((line) => `│ ${line}`),
  '╵',
];
const BOXED = box(finalPlanError('aws_x.y', CHANGED));
const OUTPUT = ['aws_x.z: Modifying... [id=z]', 'aws_x.z: Modifications complete after 1s [id=z]', ...BOXED];
const escaped = OUTPUT.join('\n').replaceAll('%', '%25').replaceAll('\n', '%0A');
const each = (frame: (line: string) => string) => OUTPUT.map(frame).join('\n');

describe('the same is read', () => {
  test.each([
    ['behind the name of a build step', each((line) => `Step #3 - "tf apply": ${line}`)],
    ['behind an indent, a bar and a time', each((line) => `  | [2023-09-27T05:48:12Z] ${line}`)],
    ['behind a hidden time stamp', each((line) => `\x1b_bk;t=1695793692000\x07${line}`)],
    ['behind the numbers of a web page', OUTPUT.join('\n').replace(/^[╷│╵]/gm, '655$&')],
    ['in a workflow command', `::error::${escaped}`],
    ['in a workflow command with a place', `2024-01-02T03:04:05.678Z ::error file=main.tf,line=3::${escaped}`],
    [
      'when commands repeat it',
      `${OUTPUT.join('\n')}\n::debug::stdout: ${escaped}\n::set-output name=stdout::${escaped}`,
    ],
    ['in the log of a container', each((line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout' }))],
    ['in one quoted field', `time="2024-01-02T03:04:05Z" level=error msg=${JSON.stringify(OUTPUT.join('\n'))}`],
  ])('%s', (_, text) => expect(meaningOf(text)).toEqual(meaningOf(OUTPUT.join('\n'))));

  test('without the bar of the first line', () =>
    expect(meaningOf(BOXED.join('\n').slice('╷\n│ '.length))).toEqual(meaningOf(BOXED.join('\n'))));

  test('from the middle of a time stamp', () => {
    const stamped = finalPlanError('aws_x.y').trim().replace(/^/gm, '2024-11-20T15:07:22.4100913Z ');
    expect(meaningOf(stamped.slice(24))).toEqual(meaningOf(finalPlanError('aws_x.y')));
  });
});

describe("Terragrunt's formats", () => {
  const account = (format: string) =>
    appliesOf(pasted(`terragrunt-${format}.log`))
      .map(({ unit, tool, operations, diagnostics }) => ({
        unit,
        tool,
        operations: operations.map(({ address, status }) => `${address} ${status}`),
        errors: diagnostics.flatMap(({ breaches }) => breaches.map(({ resource, path }) => [resource, ...path].join())),
      }))
      .sort((a, b) => String(a.unit).localeCompare(String(b.unit)));

  test.each(['pretty', 'json', 'key-value'])('%s gives each unit its progress and its error, once', (format) =>
    expect(account(format)).toMatchObject(
      ['a', 'b'].map((unit) => ({
        unit,
        tool: { name: 'tofu', terragrunt: true },
        operations: ['terraform_data.w finished'],
        errors: ['terraform_data.r,input,0'],
      })),
    ),
  );

  test('colours do not hide that it ran', () => {
    const text = updateOf('').replace(
      /^/gm,
      '\x1b[0;90m06:44:13.981\x1b[0m \x1b[0;37mSTDOUT\x1b[0m \x1b[0;36mtofu: \x1b[0m',
    );
    expect(plansOf(text)[0].tool.terragrunt).toBe(true);
  });
});

describe('part of a message', () => {
  test.each([
    [
      'red again: `produced an unexpected new value: .size: was null, but now cty.True.` ideas?',
      'result',
      null,
      ['size'],
    ],
    [`it says "invalid new value for ${CHANGED}"`, 'replan', null, ['size']],
    ['who knows `.tags: new element "a" has appeared`, an inconsistent final plan?', 'replan', null, ['tags', 'a']],
    ['we get Root object was present, but now absent.', 'result', null, []],
    [`Error: Provider produced inconsistent final plan\n\n... ${CHANGED}`, 'replan', null, ['size']],
    [finalPlanError('aws_x.y', '.rule[0].port: was').split('rt: was')[0], 'replan', 'aws_x.y', ['rule', 0]],
    [finalPlanError('aws_x.y', '.tags["Name"]: was').split('me"]')[0], 'replan', 'aws_x.y', ['tags']],
    [finalPlanError('aws_x.y', CHANGED).split('b")')[0], 'replan', 'aws_x.y', ['size']],
  ])('%s', (text, check, resource, path) =>
    expect(breachesOf(text)).toMatchObject([{ check, resource, path, partial: true }]),
  );

  test('gives its address wherever that is left', () =>
    expect(breachesOf(`aws_x.y, provider "aws" produced an unexpected new value: ${CHANGED}.`)).toMatchObject([
      { check: 'result', resource: 'aws_x.y', provider: { name: 'aws' }, path: ['size'] },
    ]));

  test('is no second error beside the whole', () =>
    expect(breachesOf(`Why "invalid new value for ${CHANGED}"?\n\n${BOXED.join('\n')}`)).toHaveLength(1));

  test('is not found in prose about such errors', () =>
    expect(piecesOf('Fixed a bug where the provider produced an unexpected new value for some resources.')).toEqual(
      [],
    ));
});

describe('a change', () => {
  const body = (symbol: string, note = '') => `${symbol}resource "aws_x" "y" {\n      ~ size = 1 -> 2${note}\n    }\n`;

  test.each([
    ['without its first line', body('  ~ '), 'aws_x.y', 'update'],
    ['without its symbol too', body(''), 'aws_x.y', 'update'],
    ['that forces a replacement', body('', ' # forces replacement'), 'aws_x.y', 'replace'],
    ['whose # is lost', `module.m.aws_x.y[1] must be replaced\n${body('-/+ ')}`, 'module.m.aws_x.y[1]', 'replace'],
  ])('%s', (_, text, address, action) => expect(plansOf(text)[0].changes()).toMatchObject([{ address, action }]));

  test('that forgets the old object does not destroy it', () => {
    const text = ` # aws_x.y must be replaced, but the existing object will not be destroyed\n${body('./+ ')}`;
    const json = (actions: string[]) =>
      JSON.stringify({ resource_changes: [{ address: 'aws_x.y', change: { actions } }] });
    const forms = [text, json(['forget', 'create']), json(['create', 'forget']), json(['delete', 'create'])];
    const changes = forms.map((form) => readText(form, 'plan').pieces[0].changes()[0]);
    expect(changes.map(({ action, keepsOld }) => `${action} ${keepsOld}`)).toEqual([
      ...Array(3).fill('replace true'),
      'replace undefined',
    ]);
  });
});

test('a tool that nothing names may be either', () => {
  const { tool } = readText('{"version":4,"terraform_version":"1.11.5","serial":1,"lineage":"l"}', 'state');
  expect(formatTool(tool)).toBe('Terraform or OpenTofu 1.11.5');
});

test('a line past the limit is cut short, and what follows is read', () => {
  const reader = new TextReader('apply.txt');
  reader.push('aws_x.z: Creating...\naws_x.z (local-exec): ');
  for (let i = 0; i < 20; i++) reader.push('x'.repeat(2 ** 20));
  reader.push(finalPlanError('aws_x.y'));
  expect(reader.finish()).toMatchObject({
    pieces: [{ diagnostics: [{ resource: 'aws_x.y', place: { line: 3 } }] }],
    problems: ['Line 2 is longer than the limit of 16 MB, so only its start was read.'],
  });
});
