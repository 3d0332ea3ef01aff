import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTimes } from '../../../electron/capture/clock.ts';
import { diagnosisText } from '../../../electron/cli/terminal/diagnosis.ts';
import { readText } from '../../../shared/formats/read.ts';
import { formatHop } from '../../../shared/model/ref.ts';
import { formatText } from '../../../shared/model/text.ts';
import { formatSeconds } from '../../../shared/model/timeline.ts';
import { createMask } from '../../../shared/redact/create-mask.ts';
import { analysisOf } from '../../../shared/report/analysis.ts';
import { exportReport } from '../../../shared/report/export.ts';
import { paceOf } from '../../../shared/timeline/summary.ts';
import { paceIfSlow, timelineOf } from '../../../shared/timeline/timeline.ts';
import { blocksOf, consoleOf, debugLogOf, streamOf, timeAt, type Step } from '../../support/applies.ts';
import { CASES, scratch, workdirOf } from '../../support/cases.ts';
import { investigationOf } from '../../support/diagnose.ts';

const of = async (input) =>
  timelineOf((await investigationOf(typeof input === 'string' ? input : scratch(input))).scene);
const chainOf = ({ chain, bars }) => chain.map((at) => [bars[at].address, bars[at].after?.tie].join(' ').trim());
const barOf = ({ bars }, wanted) => bars.find(({ address }) => address === wanted);
const wordsOf = (timeline) =>
  [paceOf(timeline).headline, ...paceOf(timeline).remarks].map((text) => formatText(text)).join('\n');

const ESTATE = blocksOf({
  'a_net.main': '',
  'a_db.main': 'net = a_net.main.id',
  'a_queue.jobs': '',
  'a_app.web': 'db = a_db.main.id\n  queue = a_queue.jobs.id',
  'a_dns.web': 'net = a_net.main.id\n  depends_on = [a_app.web]',
});
const STEPS: Step[] = [
  ['a_net.main', 0, 5],
  ['a_queue.jobs', 0, 30],
  ['a_db.main', 5, 45],
  ['a_app.web', 45, 55],
  ['a_dns.web', 55, 60],
];

test.each([
  ['the stream', 'recorded', { 'apply.json': streamOf(STEPS) }],
  ['stamped lines', 'recorded', { 'apply.txt': consoleOf(STEPS, (time) => `${timeAt(time)} `) }],
  ['a debug log with the output', 'starts', { 'apply.txt': consoleOf(STEPS), 'debug.log': debugLogOf(STEPS) }],
  ['plain output', 'estimated', { 'apply.txt': consoleOf(STEPS) }],
])('%s gives the bars, the chain and the needless depends_on', async (_, clock, files) => {
  const timeline = await of({ 'main.tf': ESTATE, ...files });
  expect(timeline).toMatchObject({ clock, seconds: 60, peak: 2 });
  expect(timeline.bars.map(({ address, start, end }) => [address, start, end])).toEqual(STEPS);
  expect(chainOf(timeline)).toEqual(['a_net.main', 'a_db.main value', 'a_app.web value', 'a_dns.web depends_on']);
  expect(timeline.bars.filter(({ held, queued }) => held || queued)).toMatchObject([{ held: { since: 5 } }]);
  expect(wordsOf(timeline)).toContain('a_dns.web.depends_on at main.tf:16 held the chain back for 50s');
  expect(/estimates/.test(wordsOf(timeline))).toBe(clock !== 'recorded');
});

test('a log without ends claims no chain', async () => {
  const timeline = await of({ 'main.tf': ESTATE, 'debug.log': debugLogOf(STEPS) });
  expect(timeline.chain).toEqual([]);
  expect(timeline.bars.every(({ open, after }) => open && !after)).toBe(true);
  expect(wordsOf(timeline)).toContain('does not show when operations end');
});

test('without dependencies the chain is said to be a guess, and no wait is blamed', async () => {
  const timeline = await of({ 'apply.txt': consoleOf(STEPS) });
  expect(chainOf(timeline)).toEqual(['a_net.main', 'a_db.main order', 'a_app.web order', 'a_dns.web order']);
  expect(timeline.bars.some(({ held, queued }) => held || queued)).toBe(false);
  expect(wordsOf(timeline)).toContain('a guess');
});

const TWO: Step[] = [
  ['a_x.first', 0, 20],
  ['a_x.second', 20, 30],
];

test.each([
  ['that repeats a reference', { 'a_x.second': 'v = a_x.first.id\n  depends_on = [a_x.first]' }, ''],
  [
    'beside a value that passes an unchanged resource',
    { 'a_x.second': 'v = a_x.idle.id\n  depends_on = [a_x.first]', 'a_x.idle': 'v = a_x.first.id' },
    '',
  ],
  ['beside a count', { 'a_x.second': 'count = length(a_x.first.zones)\n  depends_on = [a_x.first]' }, ''],
  [
    'beside a provisioner',
    { 'a_x.second': 'depends_on = [a_x.first]\n  provisioner "local-exec" { command = a_x.first.id }' },
    '',
  ],
  [
    "beside its provider's configuration",
    { 'a_x.second': 'provider = a.inner\n  depends_on = [a_x.first]' },
    'provider "a" {\n  alias = "inner"\n  host = a_x.first.host\n}',
  ],
])('a depends_on %s is not blamed', async (_, bodies, more) => {
  const timeline = await of({
    'main.tf': blocksOf({ 'a_x.first': '', ...bodies }) + more,
    'apply.json': streamOf(TWO),
  });
  expect(timeline.bars[1]).toMatchObject({ after: { bar: 0, tie: 'value' } });
  expect(timeline.bars.some(({ held, queued }) => held || queued)).toBe(false);
});

test("a module's depends_on is blamed for what waits inside it", async () => {
  const timeline = await of({
    'main.tf': 'module "net" { source = "./m" }\nmodule "app" {\n  source = "./m"\n  depends_on = [module.net]\n}',
    'm/main.tf': blocksOf({ 'a_x.y': '' }),
    'apply.json': streamOf([
      ['module.net.a_x.y', 0, 20],
      ['module.app.a_x.y', 20, 30],
    ]),
  });
  const { by } = barOf(timeline, 'module.app.a_x.y').held;
  expect([formatHop(by), by.place]).toMatchObject(['module.app.depends_on', { file: 'main.tf', line: 4 }]);
});

const waves = (amount, width): Step[] =>
  Array.from({ length: amount }, (_, i) => [
    `a_x.y[${i}]`,
    10 * Math.floor(i / width),
    10 * Math.floor(i / width) + 10,
  ]);
const MANY = blocksOf({ 'a_x.y': 'count = 6' });

test('what is ready while every slot is taken waits for -parallelism', async () => {
  const steps = waves(6, 2);
  const log = debugLogOf(steps, ', "-parallelism=2"');
  const timeline = await of({ 'main.tf': MANY, 'apply.json': streamOf(steps), 'debug.log': log });
  expect(timeline.bars.map(({ queued }) => queued?.since)).toEqual([undefined, undefined, 0, 0, 0, 0]);
  expect(timeline.chain).toHaveLength(3);
  expect(wordsOf(timeline)).toContain(
    '2 of them could have begun sooner, and waited for a free slot of -parallelism=2',
  );
});

test('a wait while slots are free is not blamed on -parallelism', async () => {
  const steps = waves(6, 2);
  const log = debugLogOf(steps, ', "-parallelism=10"');
  const timeline = await of({ 'main.tf': MANY, 'apply.json': streamOf(steps), 'debug.log': log });
  expect(timeline.bars.some(({ queued }) => queued)).toBe(false);
  expect(wordsOf(timeline)).toContain('20s passed between them');
});

test('a failure stops what depends on it, however indirectly', async () => {
  const steps: Step[] = [STEPS[0], STEPS[1], ['a_db.main', 5, 12, 'create', true]];
  const timeline = await of({ 'main.tf': ESTATE, 'apply.json': streamOf(steps, ['a_app.web', 'a_dns.web']) });
  expect(barOf(timeline, 'a_db.main')).toMatchObject({ status: 'failed', end: 12 });
  expect(timeline.unstarted).toEqual([
    { address: 'a_app.web', action: 'create', blockedBy: 'a_db.main' },
    { address: 'a_dns.web', action: 'create', blockedBy: 'a_db.main' },
  ]);
  expect(barOf(await of({ 'apply.txt': consoleOf(steps) }), 'a_db.main')).toMatchObject({
    status: 'failed',
    open: true,
  });
});

test('of a replacement that has destroyed, only the creation never started', async () => {
  const steps: Step[] = [
    ['a_app.web', 0, 2, 'delete'],
    ['a_db.main', 2, 12, 'create', true],
  ];
  const { unstarted } = await of({ 'main.tf': ESTATE, 'apply.json': streamOf(steps, ['a_app.web']) });
  expect(unstarted).toEqual([{ address: 'a_app.web', action: 'create', blockedBy: 'a_db.main' }]);
});

test('replacements destroy against the dependencies and create along them', async () => {
  const timeline = await of(workdirOf('ecs-worker-rename-with-scaling-alarm'));
  expect(chainOf(timeline).slice(1, 5)).toEqual([
    'aws_ecs_service.worker destruction',
    'random_id.service destruction',
    'random_id.service replacement',
    'aws_ecs_service.worker value',
  ]);
});

test('the victim of an inconsistent plan fails as its origin ends', async () => {
  const { bars } = await of(workdirOf('static-site-manifest'));
  const victim = bars.at(-1);
  expect(victim).toMatchObject({ address: 'local_file.manifest', action: 'create', status: 'refused' });
  expect(bars[victim.after.bar]).toMatchObject({
    address: expect.stringContaining('aws_s3_bucket_object.page'),
    end: victim.start,
  });
});

test.each(CASES)('$name: the chain runs forwards to the last end, and the short form agrees', async ({ workdir }) => {
  const { scene } = await investigationOf(workdir);
  const timeline = timelineOf(scene);
  expect(Boolean(timeline)).toBe(scene.run.applies.some(({ operations }) => operations.length > 0));
  if (!timeline) return;
  const { bars, chain, seconds } = timeline;
  expect(bars.filter(({ start, end }) => !(start >= 0 && start <= end && end <= seconds))).toEqual([]);
  expect(chain).toEqual(chain.toSorted((first, second) => first - second));
  expect(bars[chain.at(-1)].end).toBe(seconds);
  expect(paceIfSlow(scene)).toEqual(seconds >= 10 ? paceOf(timeline) : undefined);
});

test('with free slots, the chain is the longest path of any graph', async () => {
  const graphs = fc.array(
    fc.record({ seconds: fc.integer({ min: 1, max: 90 }), needs: fc.array(fc.nat(), { maxLength: 3 }) }),
    { minLength: 1, maxLength: 9 },
  );
  const property = fc.asyncProperty(graphs, fc.constantFrom(streamOf, consoleOf), async (nodes, print) => {
    const [steps, bodies]: [Step[], object] = [[], {}];
    for (const [i, { seconds, needs }] of nodes.entries()) {
      const needed = i === 0 ? [] : needs.map((n) => steps[n % i]);
      const start = Math.max(0, ...needed.map(([, , end]) => end));
      steps.push([`a_x.n${i}`, start, start + seconds]);
      bodies[`a_x.n${i}`] = `v = [${needed.map(([address]) => `${address}.id`)}]`;
    }
    const { bars, chain } = await of({ 'main.tf': blocksOf(bodies), 'apply.txt': print(steps) });
    expect(chain.reduce((total, at) => total + bars[at].end - bars[at].start, 0)).toBe(
      Math.max(...steps.map(([, , end]) => end)),
    );
    expect(bars.some(({ held, queued }) => held || queued)).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('durations are short', () => {
  expect([0, 0.254, 4.24, 9.97, 59.7, 185, 3725].map(formatSeconds)).toEqual([
    '0s',
    '0.25s',
    '4.2s',
    '10s',
    '1m00s',
    '3m05s',
    '1h02m',
  ]);
});

test('the terminal and the report have the short form of a slow apply only', async () => {
  const textsOf = async (steps: Step[]) => {
    const investigation = await investigationOf(scratch({ 'main.tf': ESTATE, 'apply.json': streamOf(steps) }));
    const analysis = analysisOf(investigation, createMask(investigation, { key: new Uint8Array(32) }), 'findings');
    const report = await exportReport(analysis, { format: 'md' });
    return [diagnosisText(analysis.overview, {}), new TextDecoder().decode(report.bytes)];
  };
  for (const text of await textsOf(STEPS)) {
    expect(text).toContain('The apply took 1m00s. Its slowest chain has 4 operations.');
    expect(text).toMatch(/5s:? +create `?a_net\.main[^]*40s:? +create `?a_db\.main[^]*held the chain back for 50s/);
    expect(text).not.toContain('a_queue.jobs');
  }
  for (const text of await textsOf([STEPS[0]])) expect(text).not.toContain('slowest chain');
});

test('lines are timed by their arrival, unless they were held back', async () => {
  const output = Buffer.from(consoleOf(TWO));
  const offsets = [0, output.indexOf('a_x.first: Creation'), output.indexOf('a_x.second: Creation')];
  const endsWith = (times: number[]) => {
    const { pieces } = readText(output.toString(), 'apply.txt');
    const arrivals = offsets.map((offset, i) => ({ offset, time: Date.parse(timeAt(times[i])) }));
    addTimes(pieces, { output, arrivals });
    return pieces.flatMap(({ operations = [] }) => operations.map(({ ended }) => ended));
  };
  expect(endsWith([0, 20.4, 30.9])).toEqual([timeAt(20.4), timeAt(30.9)]);
  expect(endsWith([31, 31, 31])).toEqual([undefined, undefined]);
});
