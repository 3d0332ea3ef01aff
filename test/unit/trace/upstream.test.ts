import { expect, it } from 'vitest';
import { formatRef } from '../../../shared/model/ref.ts';
import { replacementChain } from '../../../shared/trace/changes/upstream.ts';
import { LATER, replaced, sceneWith, updated } from '../../support/plans.ts';

const chain = async (configuration, changes, address) =>
  replacementChain(await sceneWith(configuration, changes), address).map(({ at }) => formatRef(at));

it('follows references and triggers back to the edit', async () => {
  const configuration = `
    resource "x_net" "a" { range = "10.0.0.0/23" }
    resource "x_id" "b" {
      lifecycle { replace_triggered_by = [x_net.a.id] }
    }
    resource "x_db" "c" { name = "db-\${x_id.b.id}" }`;
  const changes = {
    'x_net.a': replaced({ id: '1', range: '10.0.0.0/24' }, { range: '10.0.0.0/23' }),
    'x_id.b': replaced({ id: '2' }, {}, 'replace_by_triggers'),
    'x_db.c': replaced({ id: '3', name: 'db-2' }, { name: LATER }),
  };
  expect(await chain(configuration, changes, 'x_db.c')).toEqual(['x_net.a.range', 'x_id.b', 'x_db.c.name']);
});

it('starts at the instance itself when what it reads stays', async () => {
  const configuration = 'resource "x_net" "a" { size = 2 }\nresource "x_db" "c" { name = "new-${x_net.a.id}" }';
  const changes = {
    'x_net.a': updated({ id: '1', size: 1 }, { size: 2 }),
    'x_db.c': replaced({ id: '3', name: 'db-1' }, { name: 'new-1' }),
  };
  expect(await chain(configuration, changes, 'x_db.c')).toEqual(['x_db.c.name']);
});
