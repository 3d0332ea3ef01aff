import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readText, readZip } from '../../../shared/formats/read.ts';
import type { Reading } from '../../../shared/model/evidence.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { CASES, workdirOf } from '../../support/cases.ts';
import { decodeAll, readingOf, recorded } from '../../support/readings.ts';

/** Set FUZZ_RUNS and FUZZ_SEED for a longer search. */
const FUZZ = { numRuns: Number(process.env.FUZZ_RUNS ?? 60), seed: Number(process.env.FUZZ_SEED ?? 9) };

/** Any error but a refusal is a crash. */
function readOrRefuse(read: () => Reading): Reading | undefined {
  let reading;
  try {
    reading = read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  decodeAll(reading);
  return reading;
}

test.each(CASES)('$name: each file, cut off, is read in part or refused', ({ workdir }) => {
  for (const file of readdirSync(workdir).filter((file) => /^(tfplan|debug\.log|.*\.(txt|json|tfstate))$/.test(file))) {
    const bytes = readFileSync(join(workdir, file));
    for (const end of fc.sample(
      fc.noBias(fc.integer({ min: Math.min(200, bytes.length >> 1), max: Math.min(bytes.length - 3, 150_000) })),
      {
        ...FUZZ,
        numRuns: Math.ceil(FUZZ.numRuns / 30),
      },
    )) {
      const part = bytes.subarray(0, end);
      const reading = readOrRefuse(() =>
        part[0] === 0x50 && part[1] === 0x4b ? readZip(part, file) : readText(part.toString(), file),
      );
      if (/plan\.json|tfstate/.test(file))
        expect(reading, `${file} at ${end}`).toMatchObject({
          pieces: [],
          problems: [expect.stringContaining('cut off')],
        });
    }
  }
});

const JUNK = [null, true, 0, -1, 1e300, '', '__proto__', [], [null], [[]], {}, { toString: 0 }, [{ toString: 0 }, 0]];

/** Puts junk in the place of the values with the given numbers, counted depth first. */
function spoil(text: string, edits: [number, unknown][]): string {
  let [count, index] = [0, 0];
  const json = JSON.parse(text, (_, value) => (count++, value));
  const junk = new Map(edits.map(([at, value]) => [at % count, value]));
  return JSON.stringify(json, (_, value) => (junk.has(++index) ? structuredClone(junk.get(index)) : value));
}

test.each([
  ['static-site-manifest', 'plan.json'],
  ['shard-settings-rollout', 'terraform.tfstate'],
  ['web-group-in-new-vpc', 'terraform.tfstate'],
  ['shard-settings-rollout', 'apply.txt'],
])('%s: %s with values of the wrong type crashes nothing', (name, file) => {
  const text = file === 'apply.txt' ? `[${recorded(name, file).trim().replaceAll('\n', ',')}]` : recorded(name, file);
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(99_999)), fc.constantFrom(...JUNK)), {
    minLength: 5,
    maxLength: 40,
  });
  fc.assert(
    fc.property(edits, (edits) => void readOrRefuse(() => readText(spoil(text, edits), file))),
    FUZZ,
  );
});

test('a binary plan with wrong bytes crashes nothing', () => {
  const { tfplan } = unzipSync(readFileSync(join(workdirOf('shard-settings-rollout'), 'tfplan')));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(tfplan.length - 1)), fc.nat(255)), { minLength: 1 });
  const read = (edits: [number, number][]) =>
    readZip(zipSync({ tfplan: edits.reduce((bytes, [at, byte]) => bytes.with(at, byte), tfplan) }), 'tfplan');
  fc.assert(
    fc.property(edits, (edits) => void readOrRefuse(() => read(edits))),
    FUZZ,
  );
});

test.each(['acme-010', 'ecs-worker-rename-with-scaling-alarm', 'chat-webhook-setup'])(
  '%s: a log in shreds crashes nothing',
  (name) => {
    const log = recorded(name, 'debug.log').slice(-60_000);
    const shreds = fc.array(fc.tuple(fc.noBias(fc.nat(log.length)), fc.nat(2000)), { maxLength: 30 });
    const read = (shreds: [number, number][]) =>
      readText(shreds.map(([at, length]) => log.slice(at, at + length)).join(''), 'log');
    fc.assert(
      fc.property(shreds, (shreds) => void readOrRefuse(() => read(shreds))),
      FUZZ,
    );
  },
);

const MB = 1024 * 1024;
const stateWith = (attributes: string) =>
  `{"version":3,"serial":1,"modules":[{"resources":{"a_b.c":{"primary":{"attributes":${attributes}}}}}]}`;

test.each([
  ['a zip that expands a thousandfold', () => [zipSync({ tfplan: new Uint8Array(8 * MB) })], '400 times its size'],
  ['100,000 nested brackets', () => [stateWith('['.repeat(1e5) + ']'.repeat(1e5))], '200 levels'],
  ['a key of 100,000 steps', () => [stateWith(`{"${'a.0.'.repeat(5e4)}b":""}`)], '200 levels'],
  ['a line of 100 MB', () => Array(100).fill(Buffer.alloc(MB, 'a')), 'limit of 16 MB'],
])('%s is refused, naming the limit', async (_, chunks, limit) => {
  expect(await readingOf(...chunks())).toMatchObject({ pieces: [], problems: [expect.stringContaining(limit)] });
});
