import { expect, test } from 'vitest';
import { flatten, intersect, scaleToFit } from '../../../shared/graph/layout/geometry.ts';
import { layOut } from '../../../shared/graph/layout/layout.ts';
import { SCOPES } from '../../../shared/graph/request.ts';
import { open, openCase, spell, stateOf, upTo } from './support.ts';

const VIEWS = [
  { width: 1040, height: 330 },
  { width: 700, height: 200 },
  { width: 400, height: 900 },
];

const holds = (outer, { x, y, width, height }) =>
  x >= outer.x - 1 &&
  y >= outer.y - 1 &&
  x + width <= outer.x + outer.width + 1 &&
  y + height <= outer.y + outer.height + 1;

/** What overlaps, what lies outside its frame, and which links miss their ends. */
function faultsOf({ cards, groups, links }, { boxes, routes, width, height }) {
  const nodes = [...cards, ...groups];
  const overlaps = nodes.flatMap((first, index) =>
    nodes
      .slice(index + 1)
      .filter(({ id, parent }) => parent === first.parent && intersect(boxes.get(first.id), boxes.get(id)))
      .map(({ id }) => `${first.id} overlaps ${id}`),
  );
  const strays = nodes.filter(
    ({ id, parent }) => !holds(boxes.get(parent) ?? { x: 0, y: 0, width, height }, boxes.get(id)),
  );
  const isOn = ({ node }, [x, y]) => holds(boxes.get(node), { x, y, width: 0, height: 0 });
  const loose = links.filter(
    ({ tail, head }, index) => !isOn(tail, routes[index][0]) || !isOn(head, routes[index].at(-1)),
  );
  return [
    ...overlaps,
    ...strays.map(({ id }) => `${id} is outside`),
    ...loose.map((link) => `${spell(link)} is loose`),
  ];
}

const crossingsOf = ({ cards, links }, { boxes, routes }) =>
  links.flatMap((link, index) => {
    const points = flatten(routes[index], 20).map(([x, y]) => ({ x, y, width: 0, height: 0 }));
    const text = ({ x, y, width, height }) => ({ x: x + 8, y: y + 4, width: width - 16, height: height - 8 });
    return cards
      .filter(({ id }) => points.some((point) => intersect(text(boxes.get(id)), point)))
      .map(({ id }) => `${spell(link)} crosses ${id}`);
  });

test.each(['acme-008', 'acme-043', 'ecs-worker-rename-with-scaling-alarm', 'shard-settings-rollout'])(
  'in %s no cards overlap and no link crosses one, at any scope and in any pane',
  async (name) => {
    const { draw } = await openCase(name);
    for (const graph of SCOPES.map((scope) => draw({ scope }))) {
      for (const view of VIEWS) {
        const layout = await layOut(graph, view);
        expect([...faultsOf(graph, layout), ...crossingsOf(graph, layout)]).toEqual([]);
      }
    }
  },
);

test('a path stays legible in a narrow pane', async () => {
  const view = { width: 400, height: 600 };
  const layout = await layOut((await openCase('ecs-worker-rename-with-scaling-alarm')).draw(), view);
  expect(scaleToFit(layout, view)).toBeGreaterThan(0.9);
});

test('a chain too long for Graphviz is wrapped to the shape of the pane', async () => {
  const { draw } = await open(
    stateOf(upTo(600).map((n) => [undefined, `r${n}`, [undefined], [`demo_item.r${n - 1}`]])),
  );
  const graph = draw({ scope: 'everything' });
  const layout = await layOut(graph, VIEWS[0]);
  expect(graph.links).toHaveLength(599);
  expect(faultsOf(graph, layout)).toEqual([]);
  expect(layout.width / layout.height).toBeLessThan(6);
});

test('closed groups that feed each other are laid out too', async () => {
  const pair = (module, other) => [
    [module, 'source', [undefined]],
    [module, 'reader', [undefined], [`${other}.demo_item.source`]],
  ];
  const { draw } = await open(stateOf([...pair('module.a', 'module.b'), ...pair('module.b', 'module.a')]));
  const graph = draw({ scope: 'everything', collapsed: ['module.a', 'module.b'] });
  expect(graph.links).toHaveLength(2);
  for (const view of [...VIEWS, { width: 200, height: 600 }]) {
    const layout = await layOut(graph, view);
    expect([...faultsOf(graph, layout), ...crossingsOf(graph, layout)]).toEqual([]);
  }
});
