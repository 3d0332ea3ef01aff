import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { formatText } from '../../../shared/model/text.ts';
import { formatValue } from '../../../shared/model/value.ts';
import { scratch } from '../../support/cases.ts';
import { faultFiles } from '../../support/fault.ts';
import { masked } from '../../support/reports.ts';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const MASKED = expect.stringMatching(/^"masked-[\da-f]{8}"$/);

/** Instances by their address; `marked` names the attributes that the state marks. */
function state(serial: number, instances: Record<string, Record<string, unknown> & { marked?: string[] }>) {
  const resources = Object.entries(instances).map(([address, { marked = [], ...attributes }]) => {
    const [type, name] = address.split('.');
    const instance = { attributes, sensitive_attributes: marked.map((value) => [{ type: 'get_attr', value }]) };
    return { mode: 'managed', type, name, provider: 'provider.shop', instances: [instance] };
  });
  return JSON.stringify({ version: 4, terraform_version: '0.12.31', serial, lineage: 'shop', resources });
}

/** The masked attributes of an instance, as they are printed. */
async function shown(files: Record<string, string>) {
  const { investigation, mask } = await masked(scratch(files));
  function attributesOf(address: string) {
    const { value } = Object.values(mask.resource(investigation.resource(address)).stages).at(-1);
    return Object.fromEntries(Object.entries(value.members).map(([name, member]) => [name, formatValue(member)]));
  }
  return { attributesOf, mask };
}

it('masks what is made from a secret, in a release without marks', async () => {
  const { attributesOf } = await shown({
    'main.tf': `variable "db_password" {}
locals { salted = "salt:\${var.db_password}" }
resource "shop_job" "a" {
  stamp = sha256(local.salted)
  loud  = upper(var.db_password)
  url   = "db=main pw \${var.db_password}"
  other = sha256("public")
}`,
    'terraform.tfvars': 'db_password = "juniper-kettle"',
    'terraform.tfstate': state(1, {
      'shop_job.a': {
        id: sha256('juniper-kettle'),
        stamp: sha256('salt:juniper-kettle'),
        loud: 'JUNIPER-KETTLE',
        url: 'db=main pw juniper-kettle',
        other: sha256('public'),
      },
    }),
  });
  expect(attributesOf('shop_job.a')).toEqual({
    id: MASKED,
    stamp: MASKED,
    loud: MASKED,
    url: expect.stringMatching(/^"db=main pw masked-/),
    other: `"${sha256('public')}"`,
  });
});

it('masks a salted hash of a secret that a local spells out', async () => {
  const { attributesOf } = await shown({
    'main.tf': `locals { db = { password = "juniper-kettle" } }
resource "shop_job" "a" { stamp = sha256("salt:\${local.db.password}") }`,
    'terraform.tfstate': state(1, { 'shop_job.a': { stamp: sha256('salt:juniper-kettle') } }),
  });
  expect(attributesOf('shop_job.a')).toEqual({ stamp: MASKED });
});

it('masks under an ordinary name what is used, described or shaped as a secret', async () => {
  const marked = `variable "initial" { default = "«juniper-kettle»" }
variable "db" {
  description = "The password of the database"
  default     = "«w4lnutFerry»"
}
variable "vendor" { default = "«Cobalt-Hare-7725»" }
variable "upstream" { default = ["«ak_7af65ed9c5b9dfd594d0c4e35c2acc98»", "«R8w2Kq7vN4xT1zLb»"] }
resource "shop_job" "a" {
  password = var.initial
  token    = "«t0kenStem»\${var.stage}"
  settings = "{\\"tokens\\":{\\"blue\\":\\"«first-token»\\"}}"
  name     = "Shop-Cluster-4471"
  listens  = ["Web-Server-8080", "ELBSecurityPolicy-2016-08", "AmazonEC2RoleforSSM", "Windows_Server-2019-English"]
  bucket   = "logs-«271828182845»-eu"
  sizes    = ["107374182400", "202601011230", "0b1f6471-1bf0-4dda-aec3-111122223333"]
  commit   = "7af65ed9c5b9dfd594d0c4e35c2acc9820f0aa11"
}`;
  const text = marked.replace(/[«»]/g, '');
  const { mask } = await shown({
    'main.tf': text,
    'terraform.tfstate': state(1, { 'shop_job.b': { id: 'Web-Server-8080' } }),
  });
  expect(mask.text(text).replace(/masked-\w{8}/g, '█')).toBe(marked.replace(/«[^»]*»/g, '█'));
});

it('masks the value that a secret replaced', async () => {
  const { mask } = await shown({
    'terraform.tfvars': 'db_password = "the-new-one"',
    'terraform.tfstate.backup': state(1, {
      'shop_job.a': { value: 'the-old-one', script: 'login -p older-still; run' },
    }),
    'terraform.tfstate': state(2, { 'shop_job.a': { value: 'the-new-one', script: 'login -p the-new-one; run' } }),
  });
  expect(new Set(mask.text('the-new-one the-old-one older-still').match(/masked-\w+/g)).size).toBe(3);
});

it('does not hide an identifier because a copy of it is marked', async () => {
  const { attributesOf } = await shown({
    'terraform.tfstate': state(1, {
      'shop_queue.a': { id: 'queue-81f3a2c9' },
      'random_string.a': { id: 'x81f3a2c9y' },
      'shop_setting.a': { value: 'queue-81f3a2c9', other: 'x81f3a2c9y', marked: ['value', 'other'] },
    }),
  });
  expect(attributesOf('shop_queue.a')).toEqual({ id: '"queue-81f3a2c9"' });
  expect(attributesOf('shop_setting.a')).toEqual({ value: MASKED, other: MASKED });
  expect(attributesOf('random_string.a')).toEqual({ id: MASKED });
});

it('masks by label, and leaves what only describes a secret', async () => {
  const { attributesOf } = await shown({
    'terraform.tfstate': state(1, {
      'random_password.a': { result: 'abc', length: 3 },
      'shop_setting.a': { type: 'SecureString', value: 'abc', pin: 1234, size: 1234, marked: ['pin'] },
      'shop_app.a': {
        env: [{ name: 'API_TOKEN', value: 'x' }],
        key: 'pricing.html',
        hash_key: 'customer',
        rotate_password: true,
      },
    }),
  });
  expect(attributesOf('random_password.a')).toEqual({ result: MASKED, length: '3' });
  expect(attributesOf('shop_setting.a')).toEqual({ type: '"SecureString"', value: MASKED, pin: MASKED, size: '1234' });
  expect(attributesOf('shop_app.a')).toEqual({
    env: expect.stringMatching(/name = "API_TOKEN", value = "masked-/),
    key: '"pricing.html"',
    hash_key: '"customer"',
    rotate_password: 'true',
  });
});

it('drops a field that it has never heard of, and masks none of our own words', async () => {
  const files = { ...faultFiles(), 'other.tfvars': 'a_token = "missed-unknown"\nb_token = "unchanged"' };
  const { investigation, mask } = await masked(scratch(files));
  const overview = mask.overview({ ...investigation.overview, later: [{ added: 'missed-unknown' }] });
  expect(overview).not.toHaveProperty('later');
  expect(formatText(overview.findings[0].headline)).toContain('as unchanged');
  expect(overview.findings).toMatchObject([
    { cause: 'missed-unknown', origin: { resource: 'shop_page.home', path: ['revision'] } },
  ]);
});

it('keeps apart two sides that differ only in how they spell a secret', async () => {
  const { investigation, mask } = await masked(scratch({ ...faultFiles(), 'other.tfvars': 'a_token = "this&that"' }));
  const side = (value: string) => ({ stage: 'prior', value: { kind: 'string', value } });
  const [finding] = investigation.overview.findings;
  const victimValues = [
    { resource: finding.resource, path: ['stamp'], from: side('a this&that'), to: side('a this%26that') },
  ];
  const [{ from, to }] = mask.overview({ ...investigation.overview, findings: [{ ...finding, victimValues }] })
    .findings[0].victimValues;
  expect(from.value).not.toEqual(to.value);
  expect(formatValue(from.value) + formatValue(to.value)).not.toContain('that');
});
