import fc from 'fast-check';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { open } from '../../../electron/open/open.ts';
import { parseFile } from '../../../shared/config/modules/files.ts';
import { formatText } from '../../../shared/model/text.ts';
import { codeStandIns } from '../../../shared/redact/stand-ins/code.ts';
import { messageStandIns } from '../../../shared/redact/stand-ins/messages.ts';
import { KEYWORDS } from '../../../shared/redact/stand-ins/public-words.ts';
import { wordsOf } from '../../../shared/redact/stand-ins/words.ts';
import { ExportOptions } from '../../../shared/report/options.ts';
import { outgoing } from '../../../shared/report/outgoing.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { overviewOf } from '../../support/diagnose.ts';
import { faultFiles } from '../../support/fault.ts';
import { analyse, exported } from '../../support/reports.ts';

const fresh = () => wordsOf({ stays: () => false });
const leaving = async (directory, options = {}, notes = []) =>
  outgoing({ ...(await analyse(directory)), notes }, ExportOptions.parse({ format: 'zip', ...options })).analysis;

describe('a value', () => {
  it.each([
    [
      'arn:aws:ecs:us-east-1:471120938455:service/render-qa/render-b',
      'arn:aws:ecs:us-east-1:100000000001:service/acorn-alder/acorn-b',
    ],
    ['Shop shop SHOP  sHop', 'Acorn acorn ACORN  aCorn'],
    [
      '{"Effect":"Allow","Version":"2012-10-17","who":"a\\nmüller","pin":40917736}',
      '{"Effect":"Allow","Version":"2012-10-17","acorn":"a\\nalder","amber":10000001}',
    ],
    ['M\\u00fcller müller', 'Acorn acorn'],
    ['10.183.64.0/18 10.183.65.7 198.51.100.176/29 0.0.0.0/0', '10.1.64.0/18 10.1.1.1 240.1.4.16/29 0.0.0.0/0'],
    [
      '1h30m 5400, 86400, 8080, 512Mi t3.small 2026-03-01T10:00:00+02:00',
      '1h30m 5400, 86400, 8080, 512Mi t3.small 2026-03-01T10:00:00+02:00',
    ],
    ['born 1984-05-17, +49 171 555 123, 123-45-6789', 'acorn 2100-01-01, +10 000 000 001, 100-00-0001'],
    ['k#9L$2p!Qz', 'Acorn'],
    ['s3:GetObject maxReceiveCount ChangeMeNow', 's3:GetObject maxReceiveCount Acorn'],
    ['web1 web2 masked-0a1b2c3d', 'acorn1 acorn2 masked-0a1b2c3d'],
    [btoa('export HOST=vellmark\n'), btoa('acorn HOST=alder\n')],
  ])('%s becomes %s', (real, standIn) => expect(fresh().text(real)).toBe(standIn));

  it.each([
    ['c7e2a94f-31b8-4d06-9f5a-0b6d83e1c27a', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/],
    ['ami-12c6146b', /^ami-[\da-f]{8}$/],
    ['2001:db8:abcd:12::/64', /^[\da-f]{4}(:[\da-f]{2,4}){3}::\/64$/],
    ['n4bQgYhMfWWaL+qgxVrQFaO/TxsrC4Is0V1sFbDwCgg=', /^[A-Za-z\d]{43}=$/],
  ])('%s keeps its form', (real, form) => {
    expect(fresh().text(real)).toMatch(form);
    expect(fresh().text(real)).not.toContain(real.slice(4, 9));
  });

  it('is equal to another exactly if it was, and JSON stays JSON', () => {
    const piece = fc.oneof(
      fc.stringMatching(/^[a-dA-D]{2,3}$/),
      fc.stringMatching(/^[\da-f]{3,9}$/),
      fc.constantFrom(...' -./:"\n'),
    );
    const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(fc.uniqueArray(text, { maxLength: 40 }), (texts) => {
        const words = fresh();
        expect(new Set(texts.map(words.text)).size).toBe(texts.length);
        expect(JSON.parse(words.text(JSON.stringify(texts)))).toHaveLength(texts.length);
      }),
      { seed: 7, numRuns: 150 },
    );
  });
});

describe('configuration', () => {
  const replaced = (code, ...names) => codeStandIns(new Set([...KEYWORDS, ...names]), fresh())(code);

  it.each([
    [
      'resource "x_app" "shop" { name = "shop-${var.shop}" } # ask Leopold',
      'resource "x_app" "shop" { name = "acorn-${var.shop}" } # …',
    ],
    ['version = ">= 1.2, != 1.4.0, ~>1.9"', 'version = ">= 1.2, != 1.4.0, ~>1.9"'],
    ['{ kunde = 40917736 }.kunde', '{ acorn = 10000001 }.acorn'],
    [
      'format("%s-%03d-vell", replace(var.shop, "/[^a-z0-9]/", ""))',
      'format("%s-%03d-acorn", replace(var.shop, "/[^a-z0-9]/", ""))',
    ],
    ['<<-VELL\n  hello ${var.shop} # there\n  VELL', '<<-EOT\n  acorn ${var.shop} # alder\n  EOT'],
    ['rest of a heredoc" with ${var.shop} hush', 'acorn alder a amber" anchor ${var.shop} apple'],
  ])('%s', (code, expected) => expect(replaced(code, 'x_app', 'shop', 'name', 'format', 'replace')).toBe(expected));

  it.each(['ledger-table-consumers', 'ecs-worker-rename-with-scaling-alarm', 'acme-008'])(
    'of %s still parses',
    async (name) => {
      const { reproductions } = await leaving(workdirOf(name));
      const files = reproductions.flatMap(({ files }) => files).filter(({ path }) => /\.tf(vars)?$/.test(path));
      expect(files.length).toBeGreaterThan(1);
      expect(files.flatMap(({ path, text }) => parseFile(path)(text).problems)).toEqual([]);
    },
  );

  it('names no private registry', async () => {
    expect(JSON.stringify(await analyse(workdirOf('acme-008')))).toContain('registry.example.com');
    expect(JSON.stringify(await leaving(workdirOf('acme-008')))).not.toContain('example');
  });
});

describe('an error', () => {
  it.each([
    'api-config-rollout',
    'ecs-worker-rename-with-scaling-alarm',
    'backup-role-permissions',
    'cookie-key-rotation',
  ])('of %s still reads as the same failure', async (name) => {
    const [finding] = (await leaving(workdirOf(name))).overview.findings;
    const text = finding.errors[0].text.replace(
      "Error: diffs didn't match during apply",
      `* ${finding.resource}: diffs didn't match during apply.`,
    );
    expect((await overviewOf({ 'error.txt': text })).findings).toMatchObject([
      { kind: finding.kind, resource: finding.resource },
    ]);
  });

  it('keeps names and everyday words, and nothing in quotes or in a path', () => {
    const { message } = messageStandIns({ all: new Set(['x_app', 'shop']), labels: new Set(['shop']) }, fresh());
    expect(
      message('creating x_app.shop["shop"]: EntityAlreadyExists: "the word" at vell.internal/shop is not found'),
    ).toBe('creating x_app.shop["acorn"]: EntityAlreadyExists: "alder amber" at anchor.apple/acorn is not found');
  });
});

describe('an error of any kind', () => {
  const message = (text, ...names) =>
    messageStandIns({ all: new Set([...KEYWORDS, ...names]), labels: new Set(['worker']) }, fresh()).message(text);

  it.each([
    'provider "registry.terraform.io/hashicorp/consul" produced an invalid new value',
    'either disable lifecycle.prevent_destroy or reduce the scope of the plan using the -target option.',
    'Call to function "filemd5" failed',
    'error calling sts:GetCallerIdentity: ExpiredToken: The security token included in the request is expired',
    'sync.Mutex{state:0, sema:0x0}',
  ])('keeps %s', (text) => expect(message(text, 'consul')).toBe(text));

  it('gives an object that is called after its resource the stand-in of its values', () =>
    expect(message('x_role.worker: Role with name worker already exists', 'x_role', 'worker')).toBe(
      'x_role.worker: Role with name acorn already exists',
    ));

  it('takes what follows an unclosed quote for a value, however long', () =>
    expect(message(`was "${'the word '.repeat(500)}`)).toBe(`was "${'acorn alder '.repeat(500)}`));

  it('names the function and the file in which a provider crashed', async () => {
    const trace = `Error: Plugin did not respond\n\nStack trace from the terraform-provider-parcel plugin:\n\npanic: nil map\n\ngoroutine 1 [running]:
git.vellmark.example/terraform-provider-parcel/route.flattenStops(0x0)\n\t/home/gwen/route/flatten.go:58 +0x1\n`;
    const { overview } = await leaving(scratch({ 'apply.txt': trace }));
    expect(formatText(overview.situation.setbacks[0].headline)).toContain('in route.flattenStops (flatten.go:58)');
    expect(JSON.stringify(overview)).not.toMatch(/vellmark|gwen/);
  });

  it('keeps the everyday name of an argument in a block, though the configuration is missing', async () => {
    const error = faultFiles()['apply.txt'];
    const pathOf = async (path) =>
      (await leaving(scratch({ 'apply.txt': error.replace('.stamp', path) }))).overview.findings[0].attributes[0];
    expect(await pathOf('.job[0].timeout')).toEqual(['job', 0, 'timeout']);
    expect(await pathOf('.job[0].vellmark')).not.toContain('vellmark');
  });
});

describe('a key is no name', () => {
  it.each([
    [
      'of a module',
      'peer = module.site.vellmark.link',
      'module "site" {\nsource = "./site"\nfor_each = { vellmark = 1 }\n}',
      /module\.site\.\w+\.link/,
    ],
    [
      'below an iterator',
      'dynamic "rule" {\nfor_each = []\niterator = one_rule\ncontent { a = one_rule.value.vellmark }\n}',
      '',
      /\.value\.\w+/,
    ],
  ])('%s', async (_, body, more, kept) => {
    const files = { ...faultFiles({ body }), 'more.tf': more, 'site/main.tf': 'output "link" { value = 1 }' };
    const text = JSON.stringify(await leaving(scratch(files)));
    expect(text).toMatch(kept);
    expect(text).not.toContain('vellmark');
  });

  it('in a map that 0.11 writes as a block, though nothing tells the version', async () => {
    const copy = copyOf('mail-queue-with-dead-letters', (path) => /\.(tf|tfvars|txt)$/.test(path));
    for (const path of readdirSync(copy)
      .filter((name) => name.endsWith('.tf'))
      .map((name) => join(copy, name)))
      writeFileSync(path, readFileSync(path, 'utf8').replace(/^resource .*\{$/gm, '$&\n  labels { vellmark = "a" }'));
    const analysis = await leaving(copy);
    expect(analysis.overview.tool.version).toBeUndefined();
    expect(JSON.stringify(analysis)).toContain('labels {');
    expect(JSON.stringify(analysis)).not.toContain('vellmark');
  });
});

it('an edit keeps its functions and the arguments of its new blocks', async () => {
  const group = (name, other) => `resource "aws_security_group" "${name}" {
  name = "vellmark"
  ingress {
    security_groups = [aws_security_group.${other}.id]
  }
}\n`;
  const { overview } = await leaving(
    scratch({
      'main.tf': group('web', 'db') + group('db', 'web'),
      'plan.txt': 'Error: Cycle: aws_security_group.web, aws_security_group.db\n',
    }),
  );
  const added = overview.findings[0].advice.edits.map(({ after }) => after).join('');
  expect(added).toMatch(/ type += "ingress"/);
  expect(added).toMatch(/ source_security_group_id += /);
  expect(codeStandIns(KEYWORDS, fresh())('nonsensitive(vellmark(title))')).toBe('nonsensitive(acorn(alder))');
});

it('the modules of a minimal configuration lie where their sources say', async () => {
  const [{ files }] = (await leaving(workdirOf('ferry-crew-handover'))).reproductions;
  const sources = [...files.find(({ path }) => path === 'main.tf').text.matchAll(/source = "\.\/(.*)"/g)];
  expect(sources).toHaveLength(3);
  for (const [, source] of sources) expect(files.map(({ path }) => path)).toContain(`${source}/main.tf`);
});

it('thousands of numbers of one length stay numbers', () => {
  const { number } = fresh();
  const standIns = Array.from({ length: 5000 }, (_, index) => number(String(3001 + index)));
  expect(new Set(standIns.filter((one) => /^\d{4}$/.test(one))).size).toBe(5000);
});

it('a bundle of version 1 keeps its steps and its options', async () => {
  const { analysis } = await open({ paths: ['test/fixtures/bundle-v1.zip'] }, { key: new Uint8Array(32) });
  const report = await exported(analysis, { format: 'md', realValues: false });
  expect(report).toContain('1. Save the files and run `terraform init`.');
  expect(report).toContain('Run `terraform apply -var-file=before.tfvars` to create what existed before.');
  expect(report).toContain('terraform plan -out=');
});

it('a note stays as written, but for what has a stand-in', async () => {
  const text = 'Gwen saw shop_cache.edge fail for Vellmark twice, at db.vellmark.example.';
  const { notes, overview } = await leaving(scratch(faultFiles({ value: 'db.vellmark.example' })), {}, [
    { id: 'a', on: { resource: 'shop_page.home', path: [] }, text },
  ]);
  const host = overview.findings[0].victimValues[0].from.value.value.replace(' 1', '');
  const company = host.split('.')[1].replace(/^./, (letter) => letter.toUpperCase());
  expect(notes[0].text).toBe(`Gwen saw shop_cache.edge fail for ${company} twice, at ${host}.`);
});

it('a value can be put back, and no other comes with it', async () => {
  const analysis = await analyse(scratch(faultFiles({ value: 'ledger vellmark', key: 'nordics' })));
  const report = await exported(analysis, { format: 'md', realValues: false, keep: ['Ledger'] });
  expect(report).toMatch(/"ledger [a-z]+ 1"/);
  expect(report).not.toMatch(/vellmark|nordics/);
});

it('our own sentences are the same with stand-ins, and ids confirm no guess', async () => {
  const [real] = (await analyse(workdirOf('api-config-rollout'))).overview.findings;
  const [shown] = (await leaving(workdirOf('api-config-rollout'))).overview.findings;
  expect(formatText(shown.headline)).toBe(formatText(real.headline));
  expect((await leaving(workdirOf('api-config-rollout'), { realValues: true })).overview.findings[0].id).not.toBe(
    real.id,
  );
});
