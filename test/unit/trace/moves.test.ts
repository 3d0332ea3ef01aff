import { expect, it } from 'vitest';
import { movesOf } from '../../../shared/trace/changes/moves.ts';
import { created, destroyed, LATER, sceneWith, updated } from '../../support/plans.ts';

const moves = async (configuration, changes) =>
  movesOf(await sceneWith(configuration, changes)).pairs.map(({ from, to }) => `${from} ${to}`);

it('pairs a renamed block, also with an edit', async () => {
  const changes = {
    'x_queue.old': destroyed({ id: 'q-1', name: 'jobs', delay: 5 }),
    'x_queue.new': created({ name: 'jobs', delay: 9 }),
  };
  expect(await moves('resource "x_queue" "new" {\nname = "jobs"\ndelay = 9\n}', changes)).toEqual([
    'x_queue.old x_queue.new',
  ]);
});

it('never pairs objects with two names, however alike', async () => {
  const rest = { a: 1, b: 2, c: 3, d: 4, e: 5 };
  const changes = {
    'x_log.vpn': destroyed({ id: '1', name: 'vpn', ...rest }),
    'x_log.dns': created({ name: 'dns', ...rest }),
  };
  const body = Object.entries(rest)
    .map(([name, value]) => `${name} = ${value}\n`)
    .join('');
  expect(await moves(`resource "x_log" "dns" {\nname = "dns"\n${body}}`, changes)).toEqual([]);
});

it('does not give one key the secret of another', async () => {
  const changes = {
    'x_password.user["ann"]': destroyed({ id: '1', length: 20 }),
    'x_password.user["bo"]': created({ length: 20 }),
  };
  expect(await moves('resource "x_password" "user" {\nfor_each = toset(["bo"])\nlength = 20\n}', changes)).toEqual([]);
});

const ADDRESSES = 'resource "x_ip" "out" {\nfor_each = toset(["a", "b"])\nscope = "vpc"\n}\n';
const EQUALS = {
  'x_ip.out[0]': destroyed({ id: 'ip-000000', scope: 'vpc' }),
  'x_ip.out[1]': destroyed({ id: 'ip-111111', scope: 'vpc' }),
  'x_ip.out["a"]': created({ scope: 'vpc' }),
  'x_ip.out["b"]': created({ scope: 'vpc' }),
};

it('does not guess between equals', async () => {
  const { pairs, equals } = movesOf(await sceneWith(ADDRESSES, EQUALS));
  expect([pairs.length, equals.length]).toEqual([0, 4]);
});

it('lets the readers of equals say which is which', async () => {
  const readers =
    'resource "x_gate" "one" {\nip = x_ip.out["b"].id\n}\nresource "x_gate" "two" {\nip = x_ip.out["a"].id\n}';
  const changes = {
    ...EQUALS,
    'x_gate.one': updated({ ip: 'ip-000000' }, { ip: LATER }),
    'x_gate.two': updated({ ip: 'ip-111111' }, { ip: LATER }),
  };
  expect((await moves(ADDRESSES + readers, changes)).sort()).toEqual([
    'x_ip.out[0] x_ip.out["b"]',
    'x_ip.out[1] x_ip.out["a"]',
  ]);
});

it.each([
  ['moves too', 'logs', ['x_bucket.old x_bucket.new', 'x_rule.old x_rule.new']],
  ['is another', 'media', []],
])('pairs a part only where its owner %s', async (_, name, expected) => {
  const configuration = `resource "x_bucket" "new" {\nname = "${name}"\n}\nresource "x_rule" "new" {\nowner = x_bucket.new.id\ndays = 7\n}`;
  const changes = {
    'x_bucket.old': destroyed({ id: 'b-1', name: 'logs' }),
    'x_rule.old': destroyed({ id: 'r-1', owner: 'b-1', days: 7 }),
    'x_bucket.new': created({ name }),
    'x_rule.new': created({ owner: LATER, days: 7 }),
  };
  expect(await moves(configuration, changes)).toEqual(expected);
});

it('pairs many instances by what tells each apart', async () => {
  const names = Array.from({ length: 200 }, (_, i) => `n${(i * 7) % 200}`);
  const changes = Object.fromEntries(
    names.flatMap((name, i) => [
      [`x_user.all[${i}]`, destroyed({ id: name, name })],
      [`x_user.all["${name}"]`, created({ name })],
    ]),
  );
  const found = await moves(
    `resource "x_user" "all" {\nfor_each = toset(${JSON.stringify(names)})\nname = each.key\n}`,
    changes,
  );
  expect(found.sort()).toEqual(names.map((name, i) => `x_user.all[${i}] x_user.all["${name}"]`).sort());
});
