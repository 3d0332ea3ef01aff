import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recall } from '../../../electron/store/recall.ts';
import { scratch } from '../../support/cases.ts';
import { startEngine, useHome } from '../../support/engine.ts';

// Users have stores like this one. When this test fails, write a migration: never write the fixture again.
test('a history of version 1 opens, and can be changed', async () => {
  useHome(scratch({ 'history.sqlite': readFileSync(join(import.meta.dirname, '../../fixtures/history-v1.sqlite')) }));
  const { ask } = startEngine();
  const { directories, problem } = await ask('history');
  expect([problem, directories]).toMatchObject([null, [{ name: 'ledger', notes: 1, runs: [{ findings: 1 }] }]]);

  const { overview } = await ask('open', { id: directories[0].runs[0].id });
  const [{ origin, resource }] = overview.findings;
  expect(origin).toEqual({ resource: 'module.ledger.aws_dynamodb_table.this', path: ['stream_arn'] });
  const { links } = await ask('graph', { scope: 'everything', focus: null, expanded: [], collapsed: [] });
  expect(links).toContainEqual(expect.objectContaining({ from: origin, look: 'missed' }));
  expect((await ask('search', { text: 'stream_arn', limit: 1 })).hits[0].address).toBe(origin.resource);
  await ask('saveNote', { on: { resource, path: [] }, text: 'Still open.' });
  expect((await ask('export', { format: 'md' })).parts[0].text).toMatch(/Seen in staging first[^]*Still open/);
  if (process.platform !== 'win32') expect((await recall('/infra/ledger')).surprises).toContainEqual(origin);
});
