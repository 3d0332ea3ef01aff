// Each ordinary error is brought about, and what is advised is done.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { item, SHELLS, user } from './user.ts';

const AFTER = item('after', 'value = toy_item.a.id');
const AWKWARD = String.raw`it's \"a\" $HOME & b|c; ‘d’ \\ ! * $${'$'}{e} ${'`f`'}`;

/** Terraform's `http` backend with its lock, in memory. */
async function backend() {
  const held = { state: '', lock: '', isReadOnly: false };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const answer = (status: number, content = '') => response.writeHead(status).end(content);
    if (request.method === 'GET') return answer(held.state ? 200 : 404, held.state);
    if (request.method === 'LOCK' && held.lock) return answer(423, held.lock);
    if (request.method === 'POST' && held.isReadOnly) return answer(403);
    if (request.method === 'POST') held.state = body;
    else held.lock = request.method === 'LOCK' ? body : '';
    answer(200);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const settings = ['address', 'lock_address', 'unlock_address'].map(
    (name) => `${name} = "http://127.0.0.1:${server.address().port}/"\n`,
  );
  return { held, block: `terraform {\nbackend "http" {\n${settings.join('')}}\n}\n` };
}

test.each(Object.keys(SHELLS))('untaint keeps an object that timed out, whatever its key (%s)', async (shell) => {
  const me = await user('terraform', shell, item('a', `for_each = toset(["${AWKWARD}"])`), {
    refuse: () => 'timeout while waiting for state to become ready (timeout: 10m0s)',
  });
  const { said, setbacks, commands } = await me.apply();
  expect(said).toMatch(/left tainted.*main.tf:1: .*timed out after 10m00s/);
  expect(await me.type([...setbacks[0].commands, ...commands])).toContain('No changes');
});

test.each([
  ['terraform', 'zsh'],
  ['tofu', 'pwsh'],
])('the import block takes over what already exists (%s, %s)', async (tool, shell) => {
  const me = await user(tool, shell, item('a', `for_each = toset(["${AWKWARD}"])`));
  me.items.set('a', { name: 'a', id: 'a', version: '1', value: null, secret: null });
  const { said, setbacks, commands } = await me.apply();
  expect(said).toContain('For ID, see "Import" in the documentation of toy_item');
  me.add(setbacks[0].edits.map((edit) => ({ ...edit, after: edit.after.replace('"ID"', '"a"') })));
  expect(await me.type(commands)).toContain('1 to import, 0 to add, 0 to change, 0 to destroy');
});

test('a name that its own old object holds is not imported', async () => {
  const lifecycle = 'lifecycle { create_before_destroy = true }';
  const me = await user('tofu', 'bash', item('a', lifecycle));
  await me.setUp();
  await me.record('apply.txt', 'apply', '-auto-approve', '-replace=toy_item.a');
  const { said } = await me.ask();
  expect(said).toContain('take create_before_destroy off');
  expect(said).not.toContain('import');
  me.edit(lifecycle, '');
  await me.run('apply', '-auto-approve', '-replace=toy_item.a');
});

test('force-unlock frees the lock of a run that is over', async () => {
  const { held, block } = await backend();
  const me = await user('tofu', 'zsh', item('a') + block);
  await me.run('init');
  held.lock = JSON.stringify({ ID: 'f00d-17', Who: 'ci@runner-4', Created: '2025-03-04T05:06:07Z' });
  await me.record('apply.txt', 'apply', '-auto-approve');
  const { said, setbacks, commands } = await me.ask();
  expect(said).toMatch(/ci@runner-4.*2025-03-04.*tofu force-unlock f00d-17/);
  expect(await me.type([...setbacks[0].commands, ...commands])).toContain('1 to add');
});

test('the lock on a local state is waited for, and one Ctrl-C leaves its holder tainted', async () => {
  const wait = 'provisioner "local-exec" { command = "echo wait$((1 + 1)); exec sleep 100" }';
  const me = await user('terraform', 'bash', item('a', wait) + AFTER);
  const holder = me.launch('apply', '-auto-approve');
  await holder.printed('wait2');
  await me.record('apply.txt', 'apply', '-auto-approve');
  expect((await me.ask()).said).toMatch(/^STOPPED AT THE STATE LOCK(?!.*force-unlock).*still alive/);

  holder.child.kill('SIGINT');
  const { stdout, stderr } = await holder.ended;
  me.write('apply.txt', stdout + stderr);
  const { said, commands } = await me.ask();
  expect(said).toMatch(/toy_item.a was left tainted.*interrupted.*because of it: toy_item.after/);
  expect(await me.type(commands)).toContain('2 to add, 0 to change, 1 to destroy');
});

test('the push of errored.tfstate saves what the backend refused', async () => {
  const { held, block } = await backend();
  const me = await user('terraform', 'pwsh', item('a') + block);
  await me.run('init');
  held.isReadOnly = true;
  const { commands } = await me.apply();
  held.isReadOnly = false;
  await me.type(commands);
  await me.isSettled();
});

test('a stale plan is made anew', async () => {
  const me = await user('tofu', 'bash', item('a') + AFTER);
  await me.record('plan.txt', 'plan', '-out=tfplan');
  await me.run('apply', '-auto-approve', '-target=toy_item.a');
  await me.record('apply.txt', 'apply', 'tfplan');
  const { said, commands } = await me.ask();
  expect(said).toMatch(/^THE SAVED PLAN IS STALE/);
  expect(await me.type(commands)).toContain('1 to add');
});

test('a destroy that fails is taken up as a destroy', async () => {
  const me = await user('terraform', 'zsh', item('a') + AFTER + item('other'));
  await me.setUp();
  me.faults.refuse = (_, { name }) => name === 'after' && 'item is not empty';
  await me.record('apply.txt', 'destroy', '-auto-approve');
  const { said, commands } = await me.ask();
  expect(said).toMatch(/toy_item.after could not be destroyed.*because of it: toy_item.a\./);
  expect(await me.type(commands)).toContain('0 to add, 0 to change, 2 to destroy');
});

test('a failed postcondition leaves its object untainted, and fails the next plan too', async () => {
  const condition = 'lifecycle {\npostcondition {\ncondition = self.version == "2"\nerror_message = "Too early."\n}\n}';
  const me = await user('tofu', 'bash', item('a', condition) + AFTER);
  const { said, commands } = await me.apply();
  expect(said).toMatch(/postcondition of toy_item.a failed.*Too early.*stays in the state/);
  await expect(me.run('plan')).rejects.toThrow('Too early');
  me.edit('"2"', '"1"');
  expect(await me.type(commands)).toContain('1 to add, 0 to change, 0 to destroy');
});

test('each of two errors has what it held up', async () => {
  const blocked = item('b') + item('last', 'value = toy_item.b.id');
  const me = await user('terraform', 'bash', item('a') + AFTER + blocked + item('free'), {
    refuse: (_, { name }) => ({ a: 'ValidationException: bad name', b: 'ExpiredToken: try again' })[name] ?? false,
  });
  const { setbacks, finished, commands } = await me.apply();
  expect(setbacks.map(({ is, blocked }) => `${is} ${blocked}`).sort()).toEqual([
    'credentials toy_item.last',
    'rejected toy_item.after',
  ]);
  expect(finished).toEqual(['toy_item.free']);
  expect(await me.type(commands)).toContain('4 to add');
});
