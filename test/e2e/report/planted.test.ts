// The promise of a default export, tried on every string of a run: a word that is planted there never goes out.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../shared/model/limits.ts';
import { ExportOptions } from '../../../shared/report/options.ts';
import { outgoing } from '../../../shared/report/outgoing.ts';
import { copyOf, scratch } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse } from '../../support/reports.ts';

const WORDS = fc.sample(fc.stringMatching(/^q[a-z]{9}$/), { seed: 13, numRuns: 50 });

/** In a state or a plan: what holds the attributes of an instance, and the fields that name something. */
const INSTANCE = /^(attributes|values|before|after|(after|before)_(unknown|sensitive)|sensitive_values|expressions)$/;
const BLOCK = 'rule';
const NAMING = /^(type|name|module|address|provider|provider_name|action_reason)$/;

function* inJson(data, path, put) {
  const depth = path.length - path.findIndex((step) => INSTANCE.test(step));
  const isValue = depth <= path.length;
  if (typeof data === 'string')
    yield { at: path.join('.'), isName: !isValue && NAMING.test(path.at(-1)), plant: (word) => put(data + word) };
  if (typeof data !== 'object' || data === null) return;
  for (const [key, part] of Object.entries(data)) {
    const copy = (name, value) =>
      Array.isArray(data)
        ? data.with(Number(key), value)
        : Object.fromEntries(Object.entries(data).map((entry) => (entry[0] === key ? [name, value] : entry)));
    const isName =
      (isValue && (depth === 1 || path.at(-2) === BLOCK)) || /^(outputs|output_changes|variables)$/.test(path.at(-1));
    if (!Array.isArray(data))
      yield { at: `key ${[...path, key].join('.')}`, isName, plant: (word) => put(copy(key + word, part)) };
    yield* inJson(part, [...path, key], (value) => put(copy(key, value)));
  }
}

/** In any other file: the end of each quoted string, of each comment, of each id, and of each line of a heredoc. */
function* inText(text) {
  for (const { 0: found, index } of text.matchAll(
    /"(?:[^"\\\n]|\\.)*"|# [^\n]*|\[id=[^\]]*\]|^ {4}[a-z]+ [a-z][^\n=]*$/gm,
  )) {
    const end = index + found.length - Number(/["\]]$/.test(found));
    const line = text.slice(text.lastIndexOf('\n', index) + 1, index);
    const isName = /(\b(resource|data|variable|output|provider|module) ("\w+" )?|source += )$/.test(line);
    yield { at: line + found, isName, plant: (word) => text.slice(0, end) + word + text.slice(end) };
  }
}

const BODY = `  # Ask the night shift first
  tags  = { "Cost Centre" = "outdoor retail", owner = "team-\${upper("north")}" }
  boot  = <<-EOT
    curl https://files.example/boot
  EOT
  ${BLOCK} {
    hosts = ["db.example", "10.20.30.40"]
  }`;
const ATTRIBUTES = { tags: { 'Cost Centre': 'outdoor retail' }, rule: [{ hosts: ['db.example'] }], doc: '{"a":"b c"}' };

test.each([
  ['a failed apply', () => scratch(faultFiles({ body: BODY, attributes: ATTRIBUTES })), 100],
  ['a recorded run', () => copyOf('courier-account-rename', (path) => !/tfplan$|lock\.hcl$|\.log$/.test(path)), 250],
])('no string of %s goes out, unless it is a name', { timeout: 300_000 }, async (_, make, least) => {
  const directory = make();
  const [leaks, shown] = [[], []];
  let planted = 0;
  for (const file of readdirSync(directory, { withFileTypes: true }).filter((entry) => entry.isFile())) {
    const path = join(directory, file.name);
    const text = readFileSync(path, 'utf8');
    for (const { at, isName, plant } of text.startsWith('{')
      ? inJson(JSON.parse(text), [], JSON.stringify)
      : inText(text)) {
      if (isName) continue;
      const word = WORDS[planted++ % WORDS.length];
      writeFileSync(path, plant(word));
      const analysis = await analyse(directory).catch((error) => expect(error).toBeInstanceOf(Refusal));
      if (!analysis || !JSON.stringify(analysis).includes(word)) continue;
      shown.push(at);
      // Every format is made from this alone.
      const leaving = outgoing(analysis, ExportOptions.parse({ format: 'zip' })).analysis;
      if (JSON.stringify(leaving).toLowerCase().includes(word)) leaks.push(`${file.name}: ${at}`);
    }
    writeFileSync(path, text);
  }
  expect(leaks).toEqual([]);
  expect(planted).toBeGreaterThan(least);
  expect(shown.length, 'places from which the word would have gone out').toBeGreaterThan(20);
});
