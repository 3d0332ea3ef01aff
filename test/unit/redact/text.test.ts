import { describe, expect, it } from 'vitest';
import { scratch } from '../../support/cases.ts';
import { masked } from '../../support/reports.ts';

const PLACEHOLDER = /masked-[\da-f]{8}/g;
const SECRET = 'p&ss "wörd"/<4711>+x';

async function maskOf(variables: Record<string, unknown> = {}, options = {}) {
  const main = Object.keys(variables).map((name) => `variable "${name}" {}\n`);
  const files = {
    'main.tf': `${main.join('')}resource "aws_db_instance" "postgres" {}\n`,
    'terraform.tfvars.json': JSON.stringify(variables),
  };
  return (await masked(scratch(files), options)).mask;
}

/** `«…»` is what must be masked; all else must stay. */
const MARKED_UP = [
  'Authorization: Bearer «abc.def-123»',
  'Authorization: Basic «dXNlcjpwYXNz»',
  'headers = { Authorization = "Bearer «gw-Lark»" }',
  'Authorization: «AWS4-HMAC-SHA256 Credential=x/20260101/ec2, SignedHeaders=host, Signature=6f1a»',
  'http.request.header.authorization="«AWS4-HMAC-SHA256 Credential=x/2026, Signature=6f1a»"',
  'X-Amz-Security-Token: «FwoGZXIvYXdz»\r\nHost: example.com',
  'Cookie: «session=abc; other=1»',
  'postgres://app:«hunter2»@db.internal:5432/app',
  'https://example.com/blob?sv=2020&sig=«abcdefghijklmnop%3D»&sp=r',
  'Action=CreateDB&MasterUserPassword=«a%26b»&Version=2014-10-31',
  'Server=db;User Id=app;Password=«hunter2»;Encrypt=true',
  '<SecretAccessKey>«wJalr/K7MDENG»</SecretAccessKey><UserName>deploy</UserName>',
  '{"client_secret":"«a\\"b»","client_id":"portal"}',
  '"{\\"password\\":\\"«hunter2»\\",\\"port\\":5432}"',
  '[{"name":"DB_PASSWORD","value":"«hunter2»"},{"name":"STAGE","value":"production"}]',
  '~ password = "«old»" -> "«new»"',
  'password: "«old»" => "«new»"',
  '.api_key: was cty.StringVal("«old»"), but now\ncty.StringVal("«new»").',
  '"password":*terraform.ResourceAttrDiff{Old:"«old»", New:"«new»", NewComputed:false}',
  '"a":{Old:"x", New:"y", NewExtra:"«#!/bin/sh»", Sensitive:false}, "b":{Old:"«x»", New:"«y»", NewExtra:interface {}(nil), Sensitive:true}',
  '"pin":cty.StringVal("«abc»").Mark(marks.Sensitive), "size":cty.StringVal("small")',
  'env:\n  db_password: «hunter2»\n  port: 5432',
  'CLI args: []string{"terraform", "apply", "-var", "pin=«12 34»", "-var=a=«b»", "-var-file=prod.tfvars"}',
  "terraform apply -var 'pin=«12 34»' -var a=«b» -auto-approve",
  'id AKIAQ7MOCK4RENDER2X is too short, «AKIAQ7MOCK4RENDER2XY» is not',
  'arn:aws:ecs:us-east-1:«481516234277»:service/render-qa/worker-f8c2ca',
  'Arn=arn%3Aaws%3Asns%3Aus-east-1%3A«481516234277»%3Aoncall',
  '<ownerId>«481516234277»</ownerId>',
  '/subscriptions/«0b1f6471-1bf0-4dda-aec3-111122223333»/resourceGroups/shop',
  'projects/«shop-prod-4711»/zones/europe-west1-b/instances/web',
  '/home/«ada»/infra and /Users/«ada.l»/infra and C:\\Users\\«Ada L»\\infra and https://example.com/home/page',
  `user_data = "${btoa('export A_PASSWORD=')}«${btoa('hunter')}»${btoa('\nrun')}"`,
  `user_data = "${btoa('#!/bin/sh\necho nothing to hide\n')}"`,
  'password = var.db_password\ntoken = "${var.token}"\nsecret=random_password.db.result',
  'password = (sensitive value)\nsecret: <sensitive> => <sensitive>',
  'aws_ssm_parameter.db_password: Modifying...\n',
  'password_length = "32", secret_arn = "x", kms_key_id = "alias/aws/ssm", hash_key = "customer"',
  'key = "site/pricing.html", state_key = "prod", encryption_key = "arn:aws:kms:eu-west-1::key/1"',
  'key = "«Zx81kQp0Lm4T»", license_key = "«plain-words»"',
  '"Action": ["secretsmanager:GetSecretValue"], authorization = "NONE"',
  'mysql -u root -p«hunter2» shop; docker login -u ci -p «hunter2» registry; redis-cli -a «hunter2» ping',
  "curl -u admin:«hunter2» -H 'X-Api-Key: «gwTundra44»' https://example.com",
  'echo "admin:«hunter2»" | chpasswd',
  "CREATE USER a WITH PASSWORD '«hunter2»'; CREATE USER b IDENTIFIED BY '«hunter2»';",
  'agent register --token «t0kIndigo27» --name web-01',
  '# the old password was «w4lnutFerry71»',
  '[default]\naws_secret_access_key = «pX4v9Mock/Tq81LmZr0»\nregion = eu-west-1',
  '- name: DB_PASSWORD\n  value: «w4lnutFerry71»',
  '{"name":cty.StringVal("DB_PASSWORD"), "value":cty.StringVal("«w4lnutFerry71»")}',
  '[{"ParameterKey":"DBPassword","ParameterValue":"«w4lnutFerry71»"}]',
  "define('DB_PASSWORD', '«w4lnutFerry71»'); ['secret' => '«hunter2»']",
  'export DB_PW=«this&that;71»\nexport LICENSE=«LIC71x-aa-Bc09»\nlicense = "Apache-2.0"',
  'app:«hunter2»@tcp(db:3306)/shop and postgres://app:«a/b@c»@db/shop and https://example.com:8443/a@b',
  'https://«7af65ed9c5b9dfd594d0c4e35c2acc98»@errors.example.com/12',
  'password = "${var.given != "" ? var.given : lookup(var.all, "db")}"',
  'Authorization = "Basic ${base64encode("app:«hunter2»")}"',
  'source_key = filebase64sha256("a.zip")\nsecret = aws_s3_object.Release2024.etag',
];

describe('by name and by pattern', () => {
  it('masks the secret and nothing around it', async () => {
    const mask = await maskOf();
    const results = MARKED_UP.map((text) => mask.text(text.replace(/[«»]/g, '')).replace(PLACEHOLDER, '█'));
    expect(results).toEqual(MARKED_UP.map((text) => text.replace(/«[^»]*»/g, '█')));
  });

  it('changes nothing the second time', async () => {
    const mask = await maskOf();
    const once = MARKED_UP.map((text) => mask.text(text.replace(/[«»]/g, '')));
    expect(once.map(mask.text)).toEqual(once);
  });

  it('keeps the lines of a private key and none of its content', async () => {
    const key = '-----BEGIN RSA PRIVATE KEY-----\nMIIEow\nIBAAKC\n-----END RSA PRIVATE KEY-----';
    expect((await maskOf()).text(key)).toMatch(/^-----BEGIN RSA PRIVATE KEY-----\nmasked-\w+\n\n-----END/);
  });

  it('masks a home directory in an unusual place', async () => {
    const mask = await maskOf({}, { home: '/srv/people/ada' });
    expect(mask.text('/srv/people/ada/infra /srv/people/adam ada').replace(PLACEHOLDER, '█')).toBe(
      '/srv/people/█/infra /srv/people/adam ada',
    );
  });
});

describe('by value', () => {
  const json = (text: string) => JSON.stringify(text).slice(1, -1);

  it('gives every spelling the same placeholder', async () => {
    const mask = await maskOf({ db_password: SECRET });
    const spellings = [
      json(SECRET),
      json(json(SECRET)),
      'p\\u0026ss \\"w\\u00f6rd\\"\\/\\u003c4711\\u003e+x',
      'p&ss \\"w\\xc3\\xb6rd\\"/<4711>+x',
      'p&amp;ss &quot;w&#246;rd&#x22;/&lt;4711&gt;+x',
      encodeURIComponent(SECRET),
      encodeURIComponent(json(SECRET)),
      new URLSearchParams({ a: SECRET }).toString().slice(2),
      Buffer.from(SECRET).toString('base64').replace(/=+$/, ''),
    ];
    const placeholder = mask.text(SECRET);
    expect(placeholder).toMatch(/^masked-[\da-f]{8}$/);
    expect(spellings.map((spelling) => mask.text(`(${spelling})`))).toEqual(spellings.map(() => `(${placeholder})`));
  });

  it('finds it wrapped inside a frame, and keeps the lines', async () => {
    const mask = await maskOf({ db_password: SECRET });
    expect(mask.text('│ a p&ss\n│ "wörd"/<47\n│ 11>+x b')).toBe(`│ a ${mask.text(SECRET)}\n\n b`);
  });

  it('finds it in base64 of binary data, at every alignment', async () => {
    const mask = await maskOf({ db_password: SECRET });
    for (const before of [[255], [255, 254], [255, 254, 253]]) {
      const encoded = Buffer.from([...before, ...Buffer.from(SECRET), 255]).toString('base64url');
      expect(mask.text(encoded)).toMatch(/^.{1,4}masked-[\da-f]{8}.{1,3}$/);
    }
  });

  it('leaves nothing of a secret around another, or of two that overlap', async () => {
    const mask = await maskOf({ a_token: 'inner-1234', b_token: 'out-inner-1234-side', c_token: '1234-side-more' });
    expect(mask.text('out-inner-1234-side')).toMatch(/^masked-\w{8}$/);
    expect(mask.text('out-inner-1234-side-more')).toMatch(/^masked-\w{8}$/);
    expect(mask.text('out-inner-1234-side')).not.toBe(mask.text('inner-1234'));
  });

  it('masks the start of a secret where a text was cut off', async () => {
    const mask = await maskOf({ db_password: 'Juniper-Kettle-4482' });
    expect(mask.text('sent Juniper-Kettle-4…').replace(PLACEHOLDER, '█')).toBe('sent █…');
  });

  it('masks a short secret only where it is named', async () => {
    const mask = await maskOf({ db_password: 'qa' });
    expect(mask.text('db_password = "qa"\nstage = "qa"').replace(PLACEHOLDER, '█')).toBe(
      'db_password = "█"\nstage = "qa"',
    );
  });

  it('leaves an address whole when the password is a word of it', async () => {
    const mask = await maskOf({ db_password: 'postgres' });
    expect(mask.text('aws_db_instance.postgres has "postgres"').replace(PLACEHOLDER, '█')).toBe(
      'aws_db_instance.postgres has "█"',
    );
  });
});

describe('placeholders', () => {
  it('depend on the key', async () => {
    const [one, other] = [await maskOf(), await maskOf({}, { key: new Uint8Array(32).fill(1) })];
    expect(one.text('password=hunter2')).not.toBe(other.text('password=hunter2'));
  });

  it('are listed with their reasons, and can be taken back', async () => {
    const mask = await maskOf({ db_password: SECRET }, { also: ['corp'] });
    const placeholders = mask.text(`${SECRET} corp`).split(' ');
    expect(mask.masked()).toEqual([
      { placeholder: placeholders[0], reason: 'named db_password' },
      { placeholder: placeholders[1], reason: 'chosen by you' },
    ]);
    const lenient = await maskOf({ db_password: SECRET }, { except: placeholders });
    expect(lenient.text(`${SECRET} password=other`)).toMatch(/^p&ss .* password=masked-/);
  });
});
