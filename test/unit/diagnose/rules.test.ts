import { describe, expect, test } from 'vitest';
import { applyText, COMPLETE, errorText, overviewOf, planText, stateText, verdicts } from '../../support/diagnose.ts';

const changed = (path, was, now) => `${path}: was cty.StringVal("${was}"), but now cty.StringVal("${now}")`;
const SIZE = ['~ size = 1 -> 2'];

describe('with values missing', () => {
  const job = (...upstream) =>
    planText(Object.fromEntries([...upstream, 'x_app.victim'].map((address) => [address, SIZE]))) +
    applyText(...upstream);
  const config = (expression, more = '') => `
    resource "x_db" "a" { size = 2 }
    resource "x_db" "b" { size = 2 }
    resource "x_app" "victim" {
      size = 2
      text = ${expression}
    }
    ${more}`;

  test('the place of the change in the text picks between two sources, through a hash', async () => {
    const files = {
      'main.tf': config('"a ${md5(x_db.a.rev)}; b ${md5(x_db.b.rev)}"'),
      'job.log':
        job('x_db.a', 'x_db.b') + errorText('x_app.victim', changed('.text', 'a 11aa; b 22bb', 'a 11aa; b 33cc')),
    };
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.b.rev',
    ]);
  });

  test('two sources in one hash stay suspects, and the state is asked for', async () => {
    const files = {
      'main.tf': config('md5("${x_db.a.rev}${x_db.b.rev}")'),
      'job.log': job('x_db.a', 'x_db.b') + errorText('x_app.victim', changed('.text', '11aa', '33cc')),
    };
    const [finding] = (await overviewOf(files)).findings;
    expect(finding).toMatchObject({
      cause: null,
      origin: null,
      settle: { commands: ['terraform state pull > after.tfstate'] },
    });
    expect(finding.suspects.slice(0, 2).map(({ origin }) => origin.resource)).toEqual(['x_db.a', 'x_db.b']);
  });

  test('a reader that applied clears the source that it reads', async () => {
    const files = {
      'main.tf': config('md5("${x_db.a.rev}${x_db.b.rev}")', 'resource "x_app" "witness" { text = x_db.a.rev }'),
      'job.log': job('x_db.a', 'x_db.b', 'x_app.witness') + errorText('x_app.victim', changed('.text', '11aa', '33cc')),
    };
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.b.rev',
    ]);
  });

  test('null for an empty string is a change where Terraform says so', async () => {
    const files = {
      'main.tf': config('x_db.a.label'),
      'job.log': job('x_db.a') + errorText('x_app.victim', '.text: was null, but now cty.StringVal("")'),
    };
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.a.label',
    ]);
  });

  test('an origin may decide which keys a merged map has', async () => {
    const files = {
      'main.tf': config('merge({ a = "x" }, { for i in range(x_db.a.rev) : "k${i}" => "on" })'),
      'job.log': job('x_db.a') + errorText('x_app.victim', '.text: new element "k1" has appeared'),
    };
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.a.rev',
    ]);
  });

  test('an origin is found through the provider block', async () => {
    const files = {
      'main.tf': config('"a"', 'provider "x" {\n default_tags { tags = { Rev = x_db.a.rev } }\n}'),
      'job.log': job('x_db.a') + errorText('x_app.victim', changed('.tags_all["Rev"]', '1', '2')),
    };
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.a.rev',
    ]);
  });

  test('what a replacement resets is fallout of the change that forced it', async () => {
    const flipped = errorText('x_app.victim', '').replace(
      'produced an invalid new value for ',
      'changed the planned action from Update to DeleteThenCreate',
    );
    const files = {
      'main.tf': config('x_db.a.rev').replace('text =', 'disk { name = x_db.b.name }\n text ='),
      'job.log':
        job('x_db.a', 'x_db.b') +
        flipped +
        errorText('x_app.victim', changed('.text', '1', '2')) +
        errorText('x_app.victim', '.disk[0].iops: was cty.NumberIntVal(0), but now null'),
    };
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.a.rev',
    ]);
  });

  test('an edit beside a reference leaves nothing stale', async () => {
    const edit = ['~ env = {', '    ~ "db" = "old arn:a" -> "new arn:a"', '  }'];
    const files = {
      'main.tf': 'resource "x_db" "a" { size = 2 }\nresource "x_app" "r" { env = { db = "new ${x_db.a.arn}" } }',
      'job.log': planText({ 'x_db.a': SIZE }) + applyText('x_db.a') + COMPLETE + planText({ 'x_app.r': edit }),
    };
    const overview = await overviewOf(files);
    expect(verdicts(overview)).toEqual([]);
    expect(overview.situation.sentences.join()).toContain('The next plan has 1 change');
  });
});

describe('with both states', () => {
  const run = (expression, problem, lifecycle = '') => ({
    'main.tf': `
      resource "x_db" "a" { size = 2 }
      resource "x_db" "b" { size = 2 }
      resource "x_app" "victim" {
        size = 2
        text = ${expression}
      }
      resource "x_app" "quiet" {
        text = x_db.a.rev
        ${lifecycle}
      }`,
    'job.log':
      planText({ 'x_db.a': SIZE, 'x_db.b': SIZE, 'x_app.victim': SIZE }) +
      applyText('x_db.a', 'x_db.b') +
      errorText('x_app.victim', problem),
    ...Object.fromEntries(
      [1, 2].map((n) => [
        `${n}.tfstate`,
        stateText(n, {
          'x_db.a': { size: n, rev: `a${n}` },
          'x_db.b': { size: n, rev: `b${n}` },
          'x_app.victim': { size: 1, text: /was cty.StringVal\("(.*?)"/.exec(problem)?.[1] },
          'x_app.quiet': { text: 'a1' },
        }),
      ]),
    ),
  });
  const IGNORED = 'lifecycle { ignore_changes = [text] }';

  test('an untaken branch is no origin, and a reader without a change goes stale', async () => {
    expect(verdicts(await overviewOf(run('false ? x_db.a.rev : x_db.b.rev', changed('.text', 'b1', 'b2'))))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown proven x_db.b.rev',
      'stale-value x_app.quiet missed-unknown proven x_db.a.rev',
    ]);
  });

  test('two origins make two findings, and ignore_changes keeps a reader out', async () => {
    expect(
      verdicts(await overviewOf(run('"${x_db.a.rev}-${x_db.b.rev}"', changed('.text', 'a1-b1', 'a2-b2'), IGNORED))),
    ).toEqual([
      'inconsistent-plan x_app.victim missed-unknown proven x_db.a.rev',
      'inconsistent-plan x_app.victim missed-unknown proven x_db.b.rev',
    ]);
  });

  test('a source that changed without changing the value is no origin', async () => {
    const files = run('"${substr(x_db.a.rev, 0, 1)}-${x_db.b.rev}"', changed('.text', 'a-b1', 'a-b2'), IGNORED);
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown proven x_db.b.rev',
    ]);
  });

  test('a configuration edited since is never proof', async () => {
    const files = run('"new-${x_db.b.rev}"', changed('.text', 'old-b1', 'old-b2'), IGNORED);
    expect(verdicts(await overviewOf(files))).toEqual([
      'inconsistent-plan x_app.victim missed-unknown likely x_db.b.rev',
    ]);
  });

  test('nor does it make an origin of something that the error does not show', async () => {
    const files = run('x_db.a.rev', changed('.text', 'b1', 'b2'), IGNORED);
    expect(verdicts(await overviewOf(files))).toEqual(['inconsistent-plan x_app.victim undetermined']);
  });
});

describe('a change after a successful apply', () => {
  /** The apply set `value` to `asked`; the next plan goes from `found` to `askedAgain`. */
  const session = ({ asked, found, askedAgain = asked, stored = undefined, config = '' }) => ({
    'main.tf': `resource "x_app" "a" { value = ${askedAgain} }\n${config}`,
    'job.log':
      planText({ 'x_app.a': [`~ value = "old" -> ${asked}`] }) +
      applyText('x_app.a') +
      COMPLETE +
      planText({ 'x_app.a': [`~ value = ${found} -> ${askedAgain}`] }),
    ...(stored && { 'after.tfstate': stateText(2, { 'x_app.a': { id: 'app-1', value: JSON.parse(stored) } }) }),
  });
  const causeOf = async (files, options?) =>
    (await overviewOf(files, options)).findings.map(({ cause, confidence }) => `${cause} ${confidence}`);
  const json = (value) => JSON.stringify(JSON.stringify(value));

  test.each([
    ['a boolean', '"1"', '"true"', 'normalized'],
    ['letter case', '"Empty"', '"empty"', 'normalized'],
    ['a number', '"0.50"', '"0.5"', 'normalized'],
    ['a duration', '"60m"', '"1h0m0s"', 'normalized'],
    ['a time zone', '"2027-01-01T01:00:00+01:00"', '"2027-01-01T00:00:00Z"', 'normalized'],
    ['a final dot', '"example.com"', '"example.com."', 'normalized'],
    ['the order of JSON keys', json({ a: 1, b: 2 }), json({ b: 2, a: 1 }), 'normalized'],
    ['the order of JSON items', json(['a', 'b']), json(['b', 'a']), 'reordered'],
  ])('in %s is perpetual, unless it was edited', async (_, asked, found, cause) => {
    expect(await causeOf(session({ asked, found }))).toEqual([`${cause} likely`]);
    expect(await causeOf(session({ asked, found, stored: found }))).toEqual([`${cause} proven`]);
    expect(await causeOf(session({ asked: found, found, askedAgain: asked, stored: found }))).toEqual([]);
  });

  test('in the order of blocks is seen although the text hides what stays in place', async () => {
    const block = (...lines) => ['~ rule {', ...lines.map((line) => `    ${line}`), '  }'];
    const rotated = (last) => [
      ...block('~ port = 3 -> 1', '~ proto = "udp" -> "tcp"'),
      ...block('~ port = 1 -> 2', '  # (1 unchanged attribute hidden)'),
      ...block(`~ port = 2 -> ${last}`, '~ proto = "tcp" -> "udp"'),
    ];
    expect(await causeOf({ 'plan.txt': planText({ 'x_app.a': rotated(3) }) })).toEqual(['reordered likely']);
    expect(await causeOf({ 'plan.txt': planText({ 'x_app.a': rotated(4) }) })).toEqual([]);
  });

  test('to a value that the API dropped is perpetual, unless someone deleted it later', async () => {
    expect(await causeOf(session({ asked: '"kept"', found: '""', stored: '""' }))).toEqual(['not-persisted likely']);
    expect(await causeOf(session({ asked: '"kept"', found: '""', stored: '"kept"' }))).toEqual([]);
  });

  test("to a rival's value is contested, unless the rival points elsewhere or sets another", async () => {
    const rival = (target, value) =>
      `resource "x_app" "b" {}\nresource "x_knob" "k" {\n app = ${target}.id\n level = "${value}"\n}`;
    const contest = (config) => causeOf(session({ asked: '"low"', found: '"high"', stored: '"low"', config }));
    expect(await contest(rival('x_app.a', 'high'))).toEqual(['contested likely']);
    expect(await contest(rival('x_app.a', 'high').replace('level', 'value'))).toEqual(['contested proven']);
    expect(await contest(rival('x_app.b', 'high'))).toEqual([]);
    expect(await contest(rival('x_app.a', 'medium'))).toEqual([]);
  });

  test('to an unknown is perpetual when the clock makes it, and not when an edit upstream does', async () => {
    const unknown = ['~ value = "a" -> (known after apply)'];
    const files = (expression) => ({
      'main.tf': `resource "x_db" "d" { size = 2 }\nresource "x_app" "a" { value = ${expression} }`,
      'job.log':
        planText({ 'x_app.a': unknown }) +
        applyText('x_app.a') +
        COMPLETE +
        planText({ 'x_app.a': unknown, 'x_db.d': SIZE }),
    });
    expect(await causeOf(files('timestamp()'))).toEqual(['impure-input proven']);
    expect(await causeOf(files('x_db.d.rev'))).toEqual([]);
  });

  test('from a deferred read is perpetual, unless what it waits for was edited', async () => {
    const unknown = ['~ value = "a" -> (known after apply)'];
    const read =
      '  # data.x_doc.d will be read during apply\n <= data "x_doc" "d" {\n      + json = (known after apply)\n    }\n\n';
    const files = (edits) => ({
      'main.tf':
        'resource "x_db" "d" {}\ndata "x_doc" "d" { depends_on = [x_db.d] }\nresource "x_app" "a" { value = data.x_doc.d.json }',
      'job.log':
        planText({ 'x_app.a': unknown }) +
        applyText('x_app.a') +
        COMPLETE +
        planText({ 'x_app.a': unknown, ...edits }).replace('  # x_app', `${read}$&`),
    });
    expect(await causeOf(files({}))).toEqual(['deferred-read proven']);
    expect(await causeOf(files({ 'x_db.d': SIZE }))).toEqual([]);
  });

  test('is likely in a plan alone, and proven by history', async () => {
    const files = {
      'plan.txt': planText({ 'x_app.a': ['~ value = "1" -> "true"'], 'x_app.b': ['~ value = "1" -> "2"'] }),
    };
    const memory = { surprises: [], recurring: [{ resource: 'x_app.a', path: ['value'] }] };
    expect(await causeOf(files)).toEqual(['normalized likely']);
    expect(await causeOf(files, { memory })).toEqual(['normalized proven']);
  });
});

test.each([
  [
    'a rounded number',
    errorText(
      'x_a.b',
      '.n: was cty.MustParseNumberVal("9007199254740993001"), but now cty.MustParseNumberVal("9007199254740993000")',
    ),
    'core-bug',
  ],
  ['another directory', errorText('x_a.b', changed('.source', '/ci/1/app.zip', '/ci/2/app.zip')), 'environment'],
  ['another file', errorText('x_a.b', changed('.source', '/ci/1/app.zip', '/ci/1/web.zip')), null],
])('an error alone about %s', async (_, text, cause) => {
  expect((await overviewOf({ 'error.txt': text })).findings.map((finding) => finding.cause)).toEqual([cause]);
});

test("a function's error leads to its argument, and to the resource that wrote the file", async () => {
  const files = {
    'main.tf':
      'resource "x_file" "f" { filename = "out/a.txt" }\nresource "x_app" "a" {\n  size = 2\n  text = file("out/a.txt")\n}',
    'job.log': `${planText({ 'x_file.f': SIZE, 'x_app.a': SIZE })}${applyText('x_file.f')}
Error: Error in function call

  on main.tf line 4, in resource "x_app" "a":
   4:   text = file("out/a.txt")

Call to function "file" failed: function returned an inconsistent result.
`,
  };
  expect((await overviewOf(files)).findings).toMatchObject([
    {
      resource: 'x_app.a',
      attributes: ['text'],
      cause: 'impure-input',
      confidence: 'proven',
      origin: { resource: 'x_file.f' },
    },
  ]);
});
