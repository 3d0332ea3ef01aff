import { describe, expect, test } from 'vitest';
import { applyText, COMPLETE, errorText, overviewOf, planText, verdicts } from '../../support/diagnose.ts';

const SIZE = ['~ size = 1 -> 2'];
const changed = (path, was, now) => `${path}: was cty.StringVal("${was}"), but now cty.StringVal("${now}")`;
const functionError = (line, where, name, snippet = '') => `
Error: Error in function call

  on main.tf line ${line}, in ${where}:
   ${line}:   text = ${name}(path)
${snippet}
Call to function "${name}" failed: function returned an inconsistent result.
`;

describe('a file that changed during the apply', () => {
  const runner = (name, command) =>
    `resource "x_job" "${name}" {\n size = 2\n provisioner "local-exec" { command = "${command}" }\n}\n`;
  const failing = async (jobs, expression = 'filemd5("dist/app.js")') => {
    const names = Object.keys(jobs).map((name) => `x_job.${name}`);
    const config = Object.entries(jobs).map(([name, command]) => runner(name, command));
    const { findings } = await overviewOf({
      'main.tf': `${config.join('')}resource "x_app" "a" {\n text = ${expression}\n depends_on = [${names}]\n}`,
      'job.log':
        planText(Object.fromEntries([...names, 'x_app.a'].map((address) => [address, SIZE]))) +
        applyText(...names) +
        errorText('x_app.a', changed('.text', '11aa', '22bb')),
    });
    return findings.map(({ cause, confidence, origin }) => [cause, confidence, origin?.resource].join(' ').trim());
  };

  test.each([
    ['writes it, not one that reads it', { a: 'cat dist/app.js', b: 'make > dist/app.js' }, 'proven x_job.b'],
    ['merely names it, without proof', { a: 'true', b: 'bundle dist/app.js' }, 'likely x_job.b'],
    ['writes one of that name elsewhere, without proof', { a: 'make > test/app.js' }, 'likely x_job.a'],
    ['the victim waits for, if it is the only one', { a: 'sh build.sh' }, 'likely x_job.a'],
  ])('is traced to the command that %s', async (_, jobs, verdict) => {
    expect(await failing(jobs)).toEqual([`impure-input ${verdict}`]);
  });

  test('is not a change of directory for being read by its absolute path', async () => {
    expect(await failing({}, 'filemd5(abspath("dist/app.js"))')).toEqual(['impure-input likely']);
  });

  test('explains nothing in another part of the argument', async () => {
    const files = {
      'main.tf': `resource "x_db" "d" { size = 2 }\nresource "x_file" "f" { filename = "a.txt" }
        resource "x_app" "a" { env = { sum = filemd5("a.txt"), rev = x_db.d.rev } }`,
      'job.log':
        planText({ 'x_db.d': SIZE, 'x_file.f': SIZE, 'x_app.a': SIZE }) +
        applyText('x_db.d', 'x_file.f') +
        errorText('x_app.a', changed('.env["rev"]', '1', '2')),
    };
    expect(verdicts(await overviewOf(files))).toEqual(['inconsistent-plan x_app.a missed-unknown likely x_db.d.rev']);
  });
});

describe("a function's error", () => {
  test('in a local leads to the writer, although no reader of it was to change', async () => {
    const files = {
      'main.tf':
        'locals {\n  text = file(x_file.f.filename)\n}\nresource "x_file" "f" { filename = "a.txt" }\nresource "x_app" "a" { text = local.text }',
      'job.log': planText({ 'x_file.f': SIZE }) + applyText('x_file.f') + functionError(2, 'locals', 'file'),
    };
    expect(verdicts(await overviewOf(files))).toEqual(['inconsistent-plan impure-input proven x_file.f']);
  });

  test('alone names the instance by the key in its snippet', async () => {
    const error = functionError(2, 'resource "x_app" "a"', 'file', '    ├────────────────\n    │ each.key is "eu"\n');
    expect((await overviewOf({ 'error.txt': error })).findings).toMatchObject([{ resource: 'x_app.a["eu"]' }]);
  });

  test('from chance inside a template is not cured by planning again', async () => {
    const { findings, situation } = await overviewOf({
      'main.tf': 'resource "x_app" "a" {\n  text = templatefile("a.tftpl", {})\n}',
      'a.tftpl': '${uuid()}',
      'job.log': planText({ 'x_app.a': SIZE }) + functionError(2, 'resource "x_app" "a"', 'templatefile'),
    });
    expect(findings).toMatchObject([{ cause: 'impure-input', headline: expect.stringContaining('uuid()') }]);
    expect(situation.commands).toEqual(['terraform plan']);
  });
});

describe('the clock', () => {
  const twice = (config, first, second) => ({
    'main.tf': `resource "x_db" "d" { size = 2 }\nresource "x_app" "a" {\n${config}\n}`,
    'job.log':
      planText({ 'x_app.a': first }) +
      applyText('x_app.a') +
      COMPLETE +
      planText({ 'x_app.a': second, 'x_db.d': SIZE }),
  });

  test('of plantimestamp() is no edit, although each plan knows its value', async () => {
    const files = twice('at = plantimestamp()', ['~ at = "t0" -> "t1"'], ['~ at = "t1" -> "t2"']);
    expect(verdicts(await overviewOf(files))).toEqual(['perpetual-diff x_app.a impure-input proven']);
  });

  test('under an ignored key does not explain a change of another', async () => {
    const diff = ['~ tags = {', '    ~ "rev" = "1" -> (known after apply)', '      "at" = "t0"', '  }'];
    const config = 'tags = { at = timestamp(), rev = x_db.d.rev }\nlifecycle { ignore_changes = [tags["at"]] }';
    expect(verdicts(await overviewOf(twice(config, diff, diff)))).toEqual([]);
  });
});
