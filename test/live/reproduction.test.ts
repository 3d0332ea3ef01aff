// hashicorp/time 0.9.1 plans an invalid value for a rotation time that is unknown when it changes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { formatText } from '../../shared/model/text.ts';
import { ExportOptions } from '../../shared/report/options.ts';
import { outgoing } from '../../shared/report/outgoing.ts';
import { scratch, workdirOf } from '../support/cases.ts';
import { analyse } from '../support/reports.ts';
import { attempt, init, succeed } from './support.ts';

const APPLY = ['apply', '-auto-approve', '-input=false', '-no-color'];

/** Follows the steps of a run's public report with Terraform, and diagnoses what comes of them. */
async function reproduce(directory: string) {
  const original = await analyse(directory);
  const [{ files, steps }] = outgoing(original, ExportOptions.parse({ format: 'zip' })).analysis.reproductions;
  const copy = scratch(Object.fromEntries(files.map(({ path, text }) => [path, text])));
  init('terraform', copy);
  succeed('terraform', copy, ['validate']);
  const applies = steps.flatMap((step) => /Run \w+ apply ?(-\S+)?/.exec(formatText(step))?.slice(1).join('') ?? []);
  expect(applies).toEqual(['-var-file=before.tfvars', '']);
  succeed('terraform', copy, [...APPLY, applies[0]]);
  const { status, output } = attempt('terraform', copy, APPLY);
  expect(status).toBe(1);
  expect(output).toContain('Provider produced invalid plan');
  writeFileSync(join(copy, 'apply.txt'), output);

  const verdicts = ({ overview }) =>
    overview.findings.map(({ kind, resource, attributes, cause }) => ({ kind, resource, attributes, cause }));
  expect(verdicts(await analyse(copy))).toEqual(verdicts(original));
  return files.map(({ text }) => text).join('\n');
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
