import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readConsole } from '../../../../shared/formats/console/read.ts';
import { unframe } from '../../../../shared/formats/console/unframe.ts';
import { Refusal } from '../../../../shared/model/limits.ts';
import { breachesOf, finalPlanError, meaningOf, pasted, PASTES, RECORDED, updateOf } from './reading.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
const SEED = Number(process.env.FUZZ_SEED ?? 3);

const two = (n: number) => String(n % 60).padStart(2, '0');
const PREFIXES: ((line: number) => string)[] = [
  () => '',
  () => '> ',
  () => '> > ',
  () => '    ',
  () => 'deploy_1  | ',
  (n) => `2025-03-04T09:12:${two(n)}.${n}Z `,
  (n) => `[2025-03-04T09:12:${two(n)}.123Z] `,
  (n) => `#12 ${n}.5 `,
  (n) => `build\tRun it\t2025-03-04T09:12:${two(n)}Z `,
  (n) => `Mar  4 09:12:${two(n)} runner job[${n}]: `,
  (n) => `09:12:${two(n)} INFO   `,
  (n) => `09:12:${two(n)} ${n % 3 ? 'STDOUT' : 'STDERR'} `,
];

const recorded = fc.constantFrom(...RECORDED);
const plainLines = (text: string) => unframe(text).map((line) => line.text);
const wrap = (line: string, width: number) => line.match(new RegExp(`.{1,${width}}`, 'g')) ?? [''];

describe('framing makes no difference', () => {
  test('prefixes, colours, line ends and fences', () => {
    const frame = fc.record({
      prefix: fc.nat(PREFIXES.length - 1),
      colour: fc.constantFrom('', '\x1b[1;32m', '␛[0m'),
      end: fc.constantFrom('\n', '\r\n', '\r\r\n'),
      fence: fc.constantFrom([], ['```']),
    });
    fc.assert(
      fc.property(fc.nat(RECORDED.length - 1), frame, (index, { prefix, colour, end, fence }) => {
        const { text } = RECORDED[index];
        const lines = [...fence, ...plainLines(text), ...fence];
        const framed = lines.map((line, n) => colour + PREFIXES[prefix](n) + colour + line + end).join('');
        expect(meaningOf(framed)).toEqual(meaningOf(text));
      }),
      { seed: SEED, numRuns: RUNS },
    );
  });

  test("a terminal's wrapping of the long lines of 0.11", () => {
    const text = pasted('legacy-set-hash-no-heading.txt');
    for (let width = 70; width <= 200; width++) {
      const wrapped = plainLines(text).flatMap((line) => wrap(line, width));
      expect(meaningOf(wrapped.join('\n')), `at ${width}`).toEqual(meaningOf(text));
    }
  });

  test('a prefix added before or after the wrapping', () => {
    const text = pasted('legacy-set-hash-no-heading.txt');
    for (const prefix of PREFIXES.filter((prefix) => /^\S/.test(prefix(0)))) {
      const before = plainLines(text).flatMap((line, n) => wrap(prefix(n) + line, 160));
      const after = plainLines(text)
        .flatMap((line) => wrap(line, 100))
        .map((line, n) => prefix(n) + line);
      for (const lines of [before, after]) expect(meaningOf(lines.join('\n')), prefix(0)).toEqual(meaningOf(text));
    }
  });

  test("Terraform's own wrapping, at any width", () => {
    const text = pasted('boxed-nested-path.txt');
    const [{ diagnostics }] = readConsole(text, 'file').pieces;
    for (let width = 20; width <= 120; width++) {
      const lines = diagnostics[0].detail.match(new RegExp(String.raw`\S.{0,${width}}(?=\s|$)|\S+`, 'g'));
      const box = ['╷', `│ Error: ${diagnostics[0].summary}`, '│', ...lines.map((line) => `│ ${line}`), '╵'];
      expect(breachesOf(box.join('\n')), `at ${width}`).toEqual(breachesOf(text));
    }
  });

  const errors = finalPlanError('aws_x.a') + finalPlanError('aws_x.b["k"]', '.b: was cty.StringVal("x"), but now null');
  test.each([
    ['on one line', errors.replace(/\s+/g, ' ')],
    ['with no-break spaces', errors.replaceAll(' ', '\u00a0')],
    ['with curly quotes', errors.replace(/"([^"]*)"/g, '“$1”')],
    ['double-spaced', errors.replaceAll('\n', '\n\n')],
    ['without blank lines', errors.replace(/\n+/g, '\n')],
    ['quoted in a log field', `level=error msg=${JSON.stringify(errors)}`],
    ['in a box read as code page 437', errors.replace(/^/gm, 'Γöé ')],
  ])('errors %s', (_, text) => {
    expect(breachesOf(text)).toEqual(breachesOf(errors));
  });

  test('a plan on one line, or without its indentation', () => {
    const text = pasted('perpetual-reordered.txt');
    expect(meaningOf(text.replace(/\s+/g, ' '))).toEqual(meaningOf(text));
    expect(meaningOf(text.replace(/^ +/gm, ''))).toEqual(meaningOf(text));
  });

  test('plans of two units, mixed line by line', () => {
    const texts = RECORDED.filter(({ name }) => name.endsWith('/plan.txt'))
      .slice(0, 2)
      .map(({ text }) => text);
    const mixed = texts
      .flatMap((text, unit) => plainLines(text).map((line, n) => ({ n, line: `[app-${unit}] ${line}\n` })))
      .sort((a, b) => a.n - b.n);
    const pieces = meaningOf(mixed.map(({ line }) => line).join('')).sort((a, b) => a.unit.localeCompare(b.unit));
    expect(pieces).toEqual(texts.map((text, unit) => ({ ...meaningOf(text)[0], unit: `app-${unit}` })));
  });

  test('log records keep their own timestamps', () => {
    const record = '2024-02-12T10:20:30.114Z [WARN]  Provider said Error: no';
    expect(plainLines(`ci | ${record}\nci | ${record}`)).toEqual([record, record]);
  });
});

describe('damaged and extreme text', () => {
  test('is read in part wherever it is cut, and names no other victim', () => {
    const texts = fc.oneof(
      recorded.map(({ text }) => text),
      fc.constantFrom(...PASTES.map(({ file }) => pasted(file))),
    );
    fc.assert(
      fc.property(texts, fc.nat(), (text, at) => {
        const cut = text.slice(0, at % text.length);
        const victims = [null, ...breachesOf(text).map(({ resource }) => resource)];
        expect(meaningOf(cut).length).toBeLessThanOrEqual(meaningOf(text).length + 1);
        for (const { resource } of breachesOf(cut)) expect(victims).toContain(resource);
      }),
      { seed: SEED, numRuns: 2 * RUNS },
    );
  });

  test('never throws when pieces of different files are spliced', () => {
    const piece = fc
      .tuple(recorded, fc.nat(), fc.nat(1500))
      .map(([{ text }, at, size]) => text.slice(at % text.length).slice(0, size));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
        expect(() => meaningOf(pieces.join(''))).not.toThrow();
      }),
      { seed: SEED, numRuns: RUNS },
    );
  });

  test('100,000 nested brackets are refused', () => {
    expect(() => meaningOf(updateOf(`\n      + a = ${'[\n'.repeat(100_000)}`))).toThrow(Refusal);
  });

  test('10,000 errors are all read', () => {
    const text = Array.from({ length: 10_000 }, (_, i) => finalPlanError(`aws_x.y[${i}]`)).join('');
    expect(breachesOf(text)).toHaveLength(10_000);
  });

  test('a value of several megabytes is kept whole, and a longer line is cut short', () => {
    const long = 'a, "b" '.repeat(500_000);
    const [{ planned }] = breachesOf(
      finalPlanError('aws_x.y', `.a: was cty.StringVal(${JSON.stringify(long)}), but now null`),
    );
    expect(planned.value === long).toBe(true);
    expect(breachesOf('x'.repeat(17 * 2 ** 20) + finalPlanError('aws_x.y'))).toHaveLength(1);
  });
});
