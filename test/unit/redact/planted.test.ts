import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CASES, scratch } from '../../support/cases.ts';
import { faultFiles, type Planted } from '../../support/fault.ts';
import { analyse, exported } from '../../support/reports.ts';

const json = (text: string) => JSON.stringify(text).slice(1, -1);
const base64 = (text: string) => Buffer.from(text).toString('base64');
const log = (...lines: string[]) =>
  ['[INFO]  Terraform version: 1.5.7', ...lines].map((line) => `2026-01-01T10:00:00.000Z ${line}\n`).join('');

/** The one place that tells that the text is a secret. */
const SOURCES: Record<string, (secret: string) => { files?: Record<string, string> } & Planted> = {
  'a variable file': (secret) => ({ files: { 'other.tfvars': `db_password = "${json(secret)}"` } }),
  'a sensitive default': (secret) => ({
    files: { 'more.tf': `variable "a" {\n  sensitive = true\n  default = { b = "${json(secret)}" }\n}` },
  }),
  'a provider block': (secret) => ({
    files: { 'more.tf': `provider "shop" {\n  client_secret = <<EOT\n${secret}\nEOT\n}` },
  }),
  'a backend': (secret) => ({
    files: {
      '.terraform/terraform.tfstate': JSON.stringify({
        version: 3,
        backend: { type: 's3', config: { secret_key: secret } },
      }),
    },
  }),
  'a mark': (secret) => ({ attributes: { plain: secret }, sensitive: ['plain'] }),
  'a name': (secret) => ({ attributes: { login: [{ admin_password: secret }] } }),
  'a name inside JSON': (secret) => ({ attributes: { settings: JSON.stringify({ apiToken: secret }) } }),
  'a -var argument': (secret) => ({
    files: { 'debug.log': log(`[INFO]  CLI args: []string{"terraform", "apply", "-var", "a=${json(secret)}"}`) },
  }),
};

const ESCAPES: Record<string, (text: string) => string> = {
  JSON: json,
  Go: (text) =>
    json(text).replace(/[&<>\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  XML: (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&#34;'),
  shell: (text) => text.replaceAll("'", "'\\''"),
  URL: encodeURIComponent,
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
};
const FINISHES: Record<string, (text: string) => string> = {
  none: (text) => text,
  base64,
  'base64 after one byte': (text) => base64(`a${text}`),
  'base64 after two bytes': (text) => base64(`ab${text}`),
};

const PLACES: Record<string, (text: string) => Planted> = {
  'a value on the fault line': (text) => ({ value: `(${text})` }),
  'an instance key': (text) => ({ key: text }),
  'an attribute': (text) => ({ attributes: { remark: [`see ${text}`] } }),
  'a map key': (text) => ({ attributes: { labels: { [text]: 'x' } } }),
  'a comment': (text) => ({ body: `  # ${text}` }),
  'a wrapped heredoc': (text) => ({ body: `  remark = <<EOT\n${text.replace(/[A-Za-z\d]{15}/, '$&\n    ')}\nEOT` }),
};

const oneOf = (table: object) => fc.constantFrom(...Object.keys(table));
const half = fc.stringMatching(/^Q[a-z]{14}7[A-Z]{4}$/);

/** Its halves are letters and digits, which no escaping changes; base64 changes them in three ways. */
const tracesOf = (half: string) =>
  [half, ...[0, 1, 2].map((shift) => base64(' '.repeat(shift) + half))].map((text) => text.slice(3, 13));

async function everyExport(directory: string) {
  const analysis = await analyse(directory, 'everything');
  expect(analysis.overview.findings).not.toEqual([]);
  return [
    JSON.stringify(analysis),
    await exported(analysis, { format: 'zip' }),
    await exported(analysis, { format: 'svg' }),
  ].join('\n');
}

it('finds no planted secret in any export', async () => {
  const planting = fc.record({
    halves: fc.tuple(half, half),
    middle: fc.string({ unit: fc.constantFrom(...'"\'&<>/\\+= %#@é😀'), maxLength: 4 }),
    source: oneOf(SOURCES),
    escapes: fc.array(oneOf(ESCAPES), { maxLength: 2 }),
    finish: oneOf(FINISHES),
    place: oneOf(PLACES),
  });
  const property = fc.asyncProperty(planting, async ({ halves, middle, source, escapes, finish, place }) => {
    const secret = halves.join(middle);
    const { files, ...told } = SOURCES[source](secret);
    const copy = PLACES[place](FINISHES[finish](escapes.reduce((text, name) => ESCAPES[name](text), secret)));
    const run = faultFiles({ ...told, ...copy, attributes: { ...told.attributes, ...copy.attributes } });
    const text = await everyExport(scratch({ ...run, ...files }));
    expect(halves.flatMap(tracesOf).filter((trace) => text.includes(trace))).toEqual([]);
  });
  await fc.assert(property, { seed: 6, numRuns: 60, endOnFailure: true });
}, 180_000);

it.each(Object.keys(PLACES))('does export %s that is no secret', async (place) => {
  expect(await everyExport(scratch(faultFiles(PLACES[place]('Qabcdefghijklmn7ABCD'))))).toContain('cdefghijkl');
});

it.each(CASES.filter(({ secrets }) => secrets?.length > 0))(
  'keeps no secret of $name',
  async ({ workdir, secrets }) => {
    const kept = JSON.stringify(await analyse(workdir, 'everything'));
    expect(
      secrets.filter((secret) =>
        [json(secret), encodeURIComponent(secret), base64(secret)].some((text) => kept.includes(text)),
      ),
    ).toEqual([]);
  },
);
