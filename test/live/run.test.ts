import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../support/cases.ts';
import { faultline, faultlineAtTerminal, start } from '../support/command.ts';
import { init, succeed, TOOLS } from './support.ts';

/** The reader's file is rewritten between its plan and its apply. */
const INCONSISTENT = {
  'stamp.txt': 'old',
  'main.tf': `
    resource "terraform_data" "writer" {
      provisioner "local-exec" {
        command = "printf new > stamp.txt"
      }
    }
    resource "terraform_data" "reader" {
      input      = file("stamp.txt")
      depends_on = [terraform_data.writer]
    }`,
};
const HEALTHY = { 'main.tf': 'resource "terraform_data" "only" { input = "steady" }' };
/** The last resource starts only if the apply is not interrupted. */
const SLOW = {
  'main.tf': `
    resource "terraform_data" "done" {}
    resource "terraform_data" "slow" {
      depends_on = [terraform_data.done]
      provisioner "local-exec" {
        command = "echo wait$((1 + 1)); until [ -f go ]; do sleep 0.1; done"
      }
    }
    resource "terraform_data" "last" { depends_on = [terraform_data.slow] }`,
};

function project(files: Record<string, string>) {
  const env = { TMPDIR: scratch(), FAULTLINE_HOME: scratch(), SHELL: '/bin/sh' };
  return { cwd: scratch(files), env };
}

/** Terraform's `http` backend, in memory. */
async function backend() {
  const held = { state: '' };
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') held.state = await text(request);
    else if (held.state) response.write(held.state);
    else response.statusCode = 404;
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { held, block: `terraform {\n backend "http" { address = "http://127.0.0.1:${server.address().port}/" }\n}` };
}

describe.each(TOOLS)('run with %s', (tool) => {
  const APPLY = ['run', '--', tool, 'apply', '-auto-approve'];
  const listed = (cwd: string) => succeed(tool, cwd, ['state', 'list']).trim().split('\n');

  test('explains an inconsistent plan, keeps it, and leaves no log', async () => {
    const at = project(INCONSISTENT);
    const { status, stderr } = await faultline(APPLY, at).ended;
    expect(status).toBe(1);
    expect(stderr).toMatch(/inconsistent[^]*APPLY STOPPED[^]*terraform_data\.writer/);
    expect(stderr).not.toContain('went without');
    expect(readdirSync(at.env.TMPDIR)).toEqual([]);
    expect((await faultline(['history'], at).ended).stdout).toContain('terraform_data.writer');
  });

  test('reads a saved plan under -chdir', async () => {
    const { cwd, env } = project(INCONSISTENT);
    succeed(tool, cwd, ['plan', '-out=saved']);
    const elsewhere = scratch();
    const args = ['run', '--report', 'why.zip', '--', tool, `-chdir=${cwd}`, 'apply', 'saved'];
    expect((await faultline(args, { cwd: elsewhere, env }).ended).status).toBe(1);
    const { stdout } = await faultline(['diagnose', join(elsewhere, 'why.zip'), '--json']).ended;
    expect(JSON.parse(stdout).findings).toMatchObject([
      { resource: 'terraform_data.reader', cause: 'impure-input', origin: { resource: 'terraform_data.writer' } },
    ]);
  });

  test("does not take the failure of a provisioner's apply for its own", async () => {
    const inner = scratch(INCONSISTENT);
    const command = `${tool} -chdir=${inner} apply -auto-approve || true`;
    const at = project({
      'main.tf': `resource "terraform_data" "outer" {\n provisioner "local-exec" { command = "${command}" }\n}`,
    });
    const { status, stdout, stderr } = await faultline(APPLY, at).ended;
    expect([status, stdout]).toEqual([0, expect.stringContaining('inconsistent')]);
    expect(stderr).not.toContain('APPLY STOPPED');
  });

  test('shows a job no value that the console did not', async () => {
    const main = `variable "licence" {}\n${INCONSISTENT['main.tf']}`
      .replace('input ', 'triggers_replace = var.licence\n input ')
      .replace('provisioner', 'triggers_replace = timestamp()\n provisioner');
    const at = project({ 'main.tf': main, 'stamp.txt': 'new' });
    const summary = join(scratch(), 'summary.md');
    const env = { ...at.env, TF_VAR_licence: 'still-meadow', GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary };
    succeed(tool, at.cwd, ['apply', '-auto-approve'], env);
    writeFileSync(join(at.cwd, 'stamp.txt'), 'edited');
    const { stdout, stderr } = await faultline(APPLY, { ...at, env }).ended;
    const published = readFileSync(summary, 'utf8');
    expect([published, stderr]).toEqual([
      expect.stringContaining('terraform_data.reader'),
      expect.stringContaining('::error'),
    ]);
    expect(stdout + stderr + published).not.toContain('still-meadow');
  });

  test('adds nothing to a healthy apply', async () => {
    const { status, stdout, stderr } = await faultline(APPLY, project(HEALTHY)).ended;
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toContain('\x1b[32m\nApply complete! Resources: 1 added');
  });

  test.each([
    ['yes', 0],
    ['no', 1],
  ])('lets the prompt be answered with %s at a terminal', async (answer, status) => {
    const at = project(HEALTHY);
    const { child, printed, ended } = faultlineAtTerminal(['run', '--', tool, 'apply'], at);
    await printed('Enter a value');
    child.stdin.write(`${answer}\n`);
    expect((await ended).status).toBe(status);
    expect((await ended).stdout).not.toContain('APPLY STOPPED');
    expect(existsSync(join(at.cwd, 'terraform.tfstate'))).toBe(answer === 'yes');
  });

  test.each(['a terminal', 'a pipe'])('is interrupted once behind %s, and the state is saved', async (behind) => {
    const at = project(SLOW);
    const { child, printed, ended } = (behind === 'a pipe' ? faultline : faultlineAtTerminal)(APPLY, at);
    await printed('wait2');
    if (behind === 'a pipe') for (const signal of ['SIGINT', 'SIGTERM']) child.kill(signal);
    else child.stdin.write('\x03');
    await printed('Interrupt received');
    writeFileSync(join(at.cwd, 'go'), '');
    const { status, stdout, stderr } = await ended;
    expect(status).toBe(1);
    expect(stdout + stderr).not.toContain('Two interrupts received');
    expect(listed(at.cwd)).toEqual(['terraform_data.done', 'terraform_data.slow']);
  });

  test('finishes the apply when its output is closed halfway', async () => {
    const at = project(SLOW);
    const { child, printed, ended } = faultline(APPLY, at);
    await printed('wait2');
    child.stdout.destroy();
    child.stderr.destroy();
    writeFileSync(join(at.cwd, 'go'), '');
    expect((await ended).status).toBe(0);
    expect(listed(at.cwd)).toHaveLength(3);
  });

  test('takes the state from a remote backend, and writes it nowhere', async () => {
    const { held, block } = await backend();
    const at = project({ ...INCONSISTENT, 'backend.tf': block });
    // Not `init`, which would block the server in this process.
    expect((await start([tool, 'init'], at).ended).status).toBe(0);
    const args = ['run', '--report', 'why.zip', '--keep', 'raw', '--', tool, 'apply', '-auto-approve'];
    expect((await faultline(args, at).ended).stderr).not.toContain('went without');
    const { stdout } = await faultline(['inspect', 'why.zip', '--json'], at).ended;
    expect(JSON.parse(stdout).resources).toContainEqual(
      expect.objectContaining({ address: 'terraform_data.writer', inState: true }),
    );

    const written = [at.cwd, at.env.TMPDIR].flatMap((top) =>
      readdirSync(top, { recursive: true, withFileTypes: true }),
    );
    const texts = written
      .filter((entry) => entry.isFile())
      .map((file) => readFileSync(join(file.parentPath, file.name)));
    expect(held.state).toContain('"instances"');
    expect(texts.filter((bytes) => bytes.includes('"instances"'))).toEqual([]);
  });
});

test('run with Terragrunt explains an inconsistent plan', async () => {
  const at = project({ ...INCONSISTENT, 'terragrunt.hcl': '' });
  init('tofu', at.cwd);
  const { status, stderr } = await faultline(['run', '--', 'terragrunt', 'apply', '-auto-approve'], at).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/APPLY STOPPED[^]*terraform_data\.writer/);
  expect(stderr).not.toContain('went without the state after');
});

test('run with Terragrunt reads the cache that this run used, and not an earlier one', async () => {
  const source = scratch({ 'unit/main.tf': 'resource "terraform_data" "earlier" {}' });
  const at = project({ 'terragrunt.hcl': `terraform {\n source = "${source}//unit"\n}` });
  succeed('terragrunt', at.cwd, ['plan', '-out=saved']);
  for (const [name, text] of Object.entries(INCONSISTENT)) writeFileSync(join(source, 'unit', name), text);
  const env = { ...at.env, TG_DOWNLOAD_DIR: scratch() };
  succeed('terragrunt', at.cwd, ['plan', '-out=saved'], env);
  const { status, stderr } = await faultline(['run', '--', 'terragrunt', 'apply', 'saved'], { ...at, env }).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/APPLY STOPPED[^]*main\.tf:\d+ +terraform_data\.writer/)]);
  expect(stderr).not.toContain('went without');
});

test("run with Terragrunt finds the plan in the unit's cache, behind an option with a value", async () => {
  const source = scratch(INCONSISTENT);
  const at = project({ 'terragrunt.hcl': `terraform {\n source = "${source}"\n}` });
  succeed('terragrunt', at.cwd, ['plan', '-out=saved']);
  const args = ['run', '--report', 'why.zip', '--', 'terragrunt', '--log-level', 'info', 'apply', 'saved'];
  const { status, stderr } = await faultline(args, at).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/APPLY STOPPED[^]*terraform_data\.writer/)]);
  expect(stderr).not.toContain('went without');
  const { stdout } = await faultline(['inspect', 'why.zip', '--json'], at).ended;
  expect(JSON.parse(stdout).files.map(({ format }) => format)).toContain('plan-binary');
});
