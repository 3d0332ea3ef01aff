import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namesApart } from '../../../shared/graph/labels.ts';
import { sourceOf } from '../../../shared/graph/source.ts';
import { graphOf } from '../../../shared/graph/view.ts';
import { formatText } from '../../../shared/model/text.ts';
import { scratch } from '../../support/cases.ts';
import { open, openCase, requestOf, spell, stateOf, upTo } from './support.ts';

const ids = ({ cards }) => cards.map(({ id }) => id).sort();
const portOf = ({ cards }, role) => cards.flatMap(({ ports }) => ports).find((port) => port.role === role);
const paste = (name) => open(join(import.meta.dirname, '../../pastes', name));

test('a path runs from the change that set the origin off to the victim', async () => {
  const graph = (await openCase('ecs-worker-rename-with-scaling-alarm')).draw();
  expect(graph.links.map(spell).sort()).toEqual([
    'aws_appautoscaling_policy.shrink.arn missed aws_cloudwatch_metric_alarm.backlog_empty.alarm_actions',
    'aws_appautoscaling_target.worker.resource_id unknown aws_appautoscaling_policy.shrink.resource_id',
  ]);
  expect(portOf(graph, 'origin').ref.path).toEqual(['arn']);
  expect(portOf(graph, 'trigger').ref.path).toEqual(['resource_id']);
  // Both ARNs are long, and only their middles differ.
  const [planned, found] = portOf(graph, 'victim').values.filter(({ contrasted }) => contrasted);
  expect([planned.text, found.text]).toEqual(['…olicy:0875bd2e-7ed7-4d71…', '…olicy:97c60008-b8f9-4ae5…']);
});

test('a story is drawn from the overview alone, without listing the run', async () => {
  const { overview } = await openCase('ledger-table-consumers');
  const refuse = () => expect.unreachable('the run was listed');
  const bare = {
    ...sourceOf({ overview, resources: [], edges: [] }),
    resources: refuse,
    edges: refuse,
    edgesFrom: refuse,
  };
  const graph = graphOf(bare, requestOf({ focus: { story: overview.findings[0].story } }));
  expect(graph.sentence).toBe(formatText(overview.findings[0].headline));
  expect(graph.links).toMatchObject([{ look: 'missed', from: { path: ['stream_arn'] }, to: { path: ['policy'] } }]);
  expect(portOf(graph, 'origin').values).toMatchObject([
    { stage: 'planned', text: '""' },
    { stage: 'actual', tone: 'surprise' },
  ]);
});

test('each scope holds more than the one before', async () => {
  const { draw } = await openCase('ecs-worker-rename-with-scaling-alarm');
  const scopes = ['path', 'neighbours', 'changes', 'everything'] as const;
  expect(scopes.map((scope) => draw({ scope }).cards.length)).toEqual([3, 5, 9, 11]);
});

test('a silent victim is among the changes, though it has none', async () => {
  const graph = (await openCase('pricing-rules-publish')).draw({ scope: 'changes' });
  expect(graph.cards.find(({ findings }) => findings.length > 0)).toMatchObject({ action: 'no-op' });
  expect(portOf(graph, 'victim').remark).toBe('still holds the old value');
});

test('a fault line of another cause is not called a missed unknown', async () => {
  expect((await openCase('bastion-access-rules')).draw()).toMatchObject({
    missedUnknowns: false,
    links: [{ look: 'missed' }],
  });
});

test('a pasted error is its victim with suspects, and has no fault line', async () => {
  const error = readFileSync(join(import.meta.dirname, '../../pastes/boxed-nested-path.txt'), 'utf8').replace(
    /^[^╷]*/,
    '',
  );
  const { cards, links } = (await open(scratch({ error }))).draw();
  expect(ids({ cards: cards.filter(({ is }) => is === 'instance') })).toEqual([
    'module.runners["arm64"].aws_autoscaling_group.this[0]',
  ]);
  expect(new Set(links.map(({ look }) => look))).toEqual(new Set(['suspected']));
  expect(cards).toHaveLength(links.length + 1);
});

test('a victim that the error does not name still has a card', async () => {
  const { cards } = (await paste('function-in-locals.txt')).draw();
  expect(cards[0]).toMatchObject({ is: 'unnamed', ports: [{ role: 'victim' }] });
});

test('an unknown has what it became, and only what changes is said to force a replacement', async () => {
  const { cards } = (await openCase('billing-api-release')).draw();
  const ports = new Map(
    cards.find(({ id }) => id === 'null_resource.restart').ports.map((port) => [port.ref.path.join('.'), port]),
  );
  expect(ports.get('triggers.settings').values.map(({ tone }) => tone)).toEqual(['known', 'unknown', 'resolved']);
  expect(ports.get('triggers.settings').remark).toBe('forces replacement');
  expect(ports.get('triggers.notes').remark).toBeUndefined();
});

test('a closed group counts its actions and findings, and keeps the end of a fault line', async () => {
  const { draw } = await openCase('shard-settings-rollout');
  const { cards, links } = draw({ scope: 'everything', collapsed: ['aws_ssm_parameter.shard', 'terraform_data.node'] });
  const card = (id) => cards.find((card) => card.id === id);
  expect(card('aws_ssm_parameter.shard')).toMatchObject({
    tally: { instances: 3, actions: { update: 1, 'no-op': 2 } },
    ports: [{ role: 'origin' }],
  });
  expect(card('terraform_data.node').findings).toHaveLength(1);
  expect(links.filter(({ look }) => look === 'missed')).toMatchObject([
    { tail: { node: 'aws_ssm_parameter.shard', port: 0 }, head: { node: 'terraform_data.node', port: 0 }, count: 1 },
  ]);
});

test('a large run starts with its groups closed, and each opens by one level', async () => {
  const modules = upTo(5).map((index) => `module.m["a.b[${index}]"]`);
  const { draw } = await open(stateOf(modules.flatMap((module) => upTo(20).map((n) => [module, `r${n}`, upTo(4)]))));
  const closed = draw({ scope: 'everything' });
  expect(ids(closed)).toEqual(modules);
  expect(closed.cards[0]).toMatchObject({ title: 'm["a.b[0]"]', parent: 'module.m', tally: { instances: 80 } });
  expect(draw({ scope: 'everything', expanded: [modules[0]] }).cards).toHaveLength(24);
  const deeper = draw({ scope: 'everything', expanded: [modules[0], `${modules[0]}.demo_item.r0`] });
  expect(deeper.cards).toHaveLength(27);
  expect(deeper.subject).toBe(closed.subject);
});

test.each([
  ['chat-webhook-setup', /^no signing_secret$/, /^signing_secret: /],
  ['acme-012', /^\[2 items\]$/, /^the same, reordered$/],
  ['mail-queue-with-dead-letters', /^maxReceiveCount: 4$/, /^maxReceiveCount: "4"$/],
])('the card of %s shows what the next plan changes, apart from this plan’s "before"', async (name, was, becomes) => {
  const { values } = portOf((await openCase(name)).draw(), 'both');
  expect(values.filter(({ contrasted }) => contrasted)).toMatchObject([
    { stage: 'reread', text: expect.stringMatching(was) },
    { stage: 'next', text: expect.stringMatching(becomes) },
  ]);
});

test('titles that stand alone are told apart by their modules', async () => {
  const { cards } = (await openCase('ledger-table-consumers')).draw({ scope: 'everything' });
  expect(namesApart(cards).get('module.ledger.aws_dynamodb_table.this')).toBe('ledger.this');
  expect(namesApart(cards).get('module.auditor.aws_iam_role_policy.this')).toBe('auditor.this');
});

test('the changes of a plan are counted by action', async () => {
  const { sentence } = (await openCase('billing-api-release')).draw({ scope: 'changes' });
  expect(sentence).toBe('The plan changes 5 resources: 4 to update and 1 to replace.');
});
