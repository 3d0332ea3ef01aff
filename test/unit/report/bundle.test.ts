import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readBundle, writeBundle } from '../../../shared/report/bundle.ts';
import { exportReport } from '../../../shared/report/export.ts';
import { CASES, scratch } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse, exported } from '../../support/reports.ts';

const VERSION_1 = readFileSync(join(import.meta.dirname, '../../fixtures/bundle-v1.zip'));

function edited(edit: (content) => unknown) {
  const content = JSON.parse(strFromU8(unzipSync(VERSION_1)['analysis.json']));
  edit(content);
  return zipSync({ 'analysis.json': strToU8(JSON.stringify(content)) });
}

// A field that the schema does not know would be dropped here.
it.each(CASES.filter((_, index) => index % 3 === 0))('reads back all that it wrote of $name', async ({ workdir }) => {
  const analysis = await analyse(workdir);
  expect(readBundle(writeBundle(analysis, []))).toEqual(analysis);
});

it('opens a bundle of format version 1, and exports it again', async () => {
  const analysis = readBundle(VERSION_1);
  expect(analysis.overview.findings).toMatchObject([
    { cause: 'missed-unknown', origin: { resource: 'aws_appautoscaling_policy.shrink' } },
  ]);
  expect(await exported(analysis, { format: 'html' })).toContain('backlog_empty');
});

it('keeps a member named __proto__', async () => {
  const analysis = await analyse(scratch(faultFiles({ attributes: { labels: JSON.parse('{"__proto__":"kept"}') } })));
  expect(JSON.stringify(readBundle(writeBundle(analysis, [])))).toContain(
    '"__proto__":{"kind":"string","value":"kept"}',
  );
});

it.each([
  ['a newer version', () => edited((content) => (content.version = 3)), /format version 3.*upgrade/],
  ['another zip', () => zipSync({ 'a.txt': strToU8('a') }), /not a Faultline bundle/],
  ['half a bundle', () => VERSION_1.subarray(0, 2000), /cut off or damaged/],
  [
    'a wrong field',
    () => edited(({ analysis }) => (analysis.overview.findings[0].cause = 'x')),
    /overview.findings\[0\].cause/,
  ],
  [
    'a broken value',
    () => edited(({ analysis }) => (analysis.resources[0].stages.prior.value = { kind: 'object' })),
    /stages.prior.value/,
  ],
  [
    'a link that leads elsewhere',
    () => edited(({ analysis }) => (analysis.overview.findings[0].advice.knownIssue = { urls: ['javascript:0'] })),
    /knownIssue.urls/,
  ],
])('refuses %s', (_, bytes, message) => {
  expect(() => readBundle(bytes())).toThrow(message);
});

it('writes no path that leads out of the bundle', async () => {
  const analysis = readBundle(edited(({ analysis }) => (analysis.reproductions[0].files[0].path = '../../a.tf')));
  expect(Object.keys(unzipSync((await exportReport(analysis, { format: 'zip' })).bytes))).toContain(
    'reproduction-1/a.tf',
  );
});
