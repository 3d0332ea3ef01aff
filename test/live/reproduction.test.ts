// The minimal configurations of public reports, tried as a maintainer would.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { formatText } from '../../shared/model/text.ts';
import { ExportOptions } from '../../shared/report/options.ts';
import { outgoing } from '../../shared/report/outgoing.ts';
import { scratch, workdirOf } from '../support/cases.ts';
import { analyse } from '../support/reports.ts';
import { attempt, init, succeed } from './support.ts';
import { REQUIRE_TOY, UNKNOWN } from './toy.ts';
import { item, user } from './user.ts';

const APPLY = ['apply', '-auto-approve', '-input=false', '-no-color'];

const verdicts = ({ findings }) =>
  findings.map(({ kind, resource, attributes, cause }) => ({ kind, resource, attributes, cause }));

function published(analysis, keep: string[] = []) {
  const { overview, reproductions } = outgoing(analysis, ExportOptions.parse({ format: 'zip', keep })).analysis;
  const [{ files, steps }] = reproductions;
  const applies = steps.flatMap((step) => /Run \w+ apply ?(-\S+)?/.exec(formatText(step))?.slice(1).join('') ?? []);
  return { files: Object.fromEntries(files.map(({ path, text }) => [path, text])), applies, overview };
}

/**
 * Follows the steps of a run's public report with Terraform, and diagnoses what comes of them. hashicorp/time 0.9.1
 * plans an invalid value for a rotation time that is unknown when it changes.
 */
async function reproduce(directory: string) {
  const { files, applies, overview } = published(await analyse(directory));
  const copy = scratch(files);
  init('terraform', copy);
  succeed('terraform', copy, ['validate']);
  expect(applies).toEqual(['-var-file=before.tfvars', '']);
  succeed('terraform', copy, [...APPLY, applies[0]]);
  const { status, output } = attempt('terraform', copy, APPLY);
  expect(status).toBe(1);
  expect(output).toContain('Provider produced invalid plan');
  writeFileSync(join(copy, 'apply.txt'), output);

  expect(verdicts((await analyse(copy)).overview)).toEqual(verdicts(overview));
  return Object.values(files).join('\n');
}

it('gives the error of a recorded run again', async () => {
  expect(await reproduce(workdirOf('cookie-key-rotation'))).not.toContain('random_password');
});

it('gives the error again through modules, JSON syntax and a template, without the secrets', async () => {
  const directory = scratch({
    'main.tf': `
variable "campaign" { type = object({ name = string, round = number }) }
variable "signing_secret" { sensitive = true }
locals { api_token = "tok-Juniper-4482" }
resource "null_resource" "unrelated" { triggers = { name = var.campaign.name } }
module "cookie" {
  source   = "./cookie"
  for_each = toset(["eu"])
  label    = templatefile("label.tftpl", { round = var.campaign.round, token = local.api_token })
  secret   = var.signing_secret
}`,
    'label.tftpl': 'round ${round}, signed by ${token}',
    'terraform.tfvars': 'campaign = { name = "spring", round = 2 }\nsigning_secret = "sig-Clover-2287"',
    'cookie/main.tf': `
variable "label" {}
variable "secret" {}
resource "time_static" "launch" {
  triggers = {
    label    = var.label
    secret   = var.secret
    salt     = local.db_password
    database = "postgres://app:Walnut-Ferry-4471@db/shop"
    pin_password = 44719052
  }
}
resource "time_rotating" "cookie" { rotation_rfc3339 = timeadd(time_static.launch.rfc3339, "720h") }`,
    'cookie/more.tf.json': JSON.stringify({ locals: { db_password: 'Copper-Heron-9052' } }),
  });
  init('terraform', directory);
  succeed('terraform', directory, [...APPLY, '-var=campaign={name="winter",round=1}']);
  writeFileSync(join(directory, 'apply.txt'), attempt('terraform', directory, APPLY).output);
  expect(await reproduce(directory)).not.toMatch(
    /unrelated|Juniper|Clover|Walnut|Copper|44719052|spring|winter|signed/,
  );
});

it.each(['claims-intake-labels', 'ferry-crew-handover', 'ledger-table-consumers', 'menu-catalogue-publish'])(
  'the AWS provider accepts the configuration of %s',
  async (name) => {
    const copy = scratch(published(await analyse(workdirOf(name))).files);
    init('terraform', copy);
    expect(succeed('terraform', copy, ['validate'])).toContain('Success!');
  },
);

async function settle({ cwd, run }, files: Record<string, string>) {
  cpSync(scratch(files), cwd, { recursive: true });
  await run('get');
}

it('gives a missed unknown again, with stand-ins for its keys and values', async () => {
  const faults = { legacy: true, plan: (planned, prior) => ({ ...planned, version: prior?.version ?? UNKNOWN }) };
  const main = `variable "motto" {}
module "site" {
  source   = "./site"
  for_each = { vellmark = 1 }
  motto    = var.motto
}
${item('b', 'value = "${module.site.vellmark.revision} ${var.motto}"')}`;
  const site = `${REQUIRE_TOY}variable "motto" {}
${item('a', 'value = var.motto')}output "revision" { value = toy_item.a.version }`;
  const reporter = await user('terraform', 'bash', main, faults);
  await settle(reporter, { 'site/main.tf': site });
  await reporter.run('apply', '-auto-approve', '-var=motto=nordics');
  reporter.write('terraform.tfvars', 'motto = "baltics"');
  const original = await reporter.apply();
  expect(verdicts(original)).toMatchObject([{ cause: 'missed-unknown' }]);

  // The provider has to be found, and its registry is a private one.
  const { files, applies } = published(await analyse(reporter.cwd), ['example.test/live/toy']);
  expect(JSON.stringify(files)).not.toMatch(/vellmark|nordics|baltics/);
  expect(applies).toEqual(['-var-file=before.tfvars', '']);
  const maintainer = await user('terraform', 'bash', '', faults);
  await settle(maintainer, files);
  await maintainer.run('apply', '-auto-approve', applies[0]);
  expect(verdicts(await maintainer.apply())).toEqual(verdicts(original));
});
