import { readdirSync, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { graphOf } from '../../../shared/graph/view.ts';
import { sourceOf } from '../../../shared/graph/source.ts';
import { formatHop } from '../../../shared/model/ref.ts';
import { formatValue, valueAt } from '../../../shared/model/value.ts';
import { CASES, scratch, workdirOf } from '../../support/cases.ts';
import { analyse, startEngine, useHome } from '../../support/engine.ts';

const LEDGER = CASES.find(({ name }) => name === 'ledger-table-consumers');
const [{ origin: labelled, resource: victim }] = LEDGER.findings;
const origin = { resource: labelled.resource, path: [labelled.attribute] };
const everything = { filter: {}, offset: 0, limit: 2000 };

const stateOf = (instances: Record<string, object>) =>
  JSON.stringify({
    version: 4,
    terraform_version: '1.5.7',
    serial: 1,
    lineage: 'a',
    outputs: {},
    resources: Object.entries(instances).map(([name, attributes]) => ({
      mode: 'managed',
      type: 'shop_user',
      name,
      provider: 'provider["example.com/shop/shop"]',
      instances: [{ schema_version: 0, attributes }],
    })),
  });

test('a failed run answers every view', async () => {
  useHome();
  const { ask, open } = startEngine();
  const { overview, live } = await open(LEDGER.workdir);
  expect([live, overview.findings[0].origin]).toEqual([true, origin]);

  const [edge] = await ask('edges', { into: victim, from: origin });
  expect(edge.look).toBe('missed');
  expect(edge.hops.map(formatHop)).toEqual(expect.arrayContaining(LEDGER.findings[0].via));

  const { stages, declared } = await ask('resource', { address: origin.resource });
  expect(formatValue(valueAt(stages.planned.value, ['stream_arn']))).toBe('""');
  expect(formatValue(valueAt(stages.actual.value, ['stream_arn']))).toContain('/stream/');
  expect(await ask('resource', { address: 'no.such' })).toBeNull();

  const source = await ask('source', declared);
  expect(source.text.split('\n')[declared.line - source.firstLine]).toContain('resource "aws_dynamodb_table"');
  const [error] = overview.findings[0].errors;
  expect((await ask('source', error.place)).text).toContain('inconsistent final plan');
  expect(await ask('source', { file: 'terraform.tfstate' })).toBeNull();
  expect(await ask('source', { file: '../expected.json' })).toBeNull();

  const facets = await ask('facets');
  const all = await ask('resources', everything);
  expect(all.rows).toHaveLength(facets.total);
  for (const name of ['actions', 'modules', 'types', 'providers', 'flags']) {
    for (const facet of facets[name]) {
      const { total } = await ask('resources', { ...everything, filter: { [name]: [facet.name] } });
      expect(total, `${name} ${facet.name}`).toBe(facet.count);
    }
  }
  expect(facets.modules.map(({ name }) => name)).toContain('module.ledger');
  const involved = await ask('resources', { ...everything, filter: { flags: ['finding'] } });
  expect(involved.rows.map(({ address }) => address).sort()).toEqual([victim, origin.resource]);
  expect(await ask('resources', { filter: {}, offset: 1, limit: 2 })).toEqual({ ...all, rows: all.rows.slice(1, 3) });
});

test('the graph is the same before the database is filled, after it, and from an analysis', async () => {
  useHome();
  const source = sourceOf(await analyse(workdirOf('acme-008')));
  const { ask, open, heard } = startEngine();
  await open(workdirOf('acme-008'));
  const requests = ['path', 'neighbours', 'everything'].map((scope) => ({
    scope,
    focus: null,
    expanded: [],
    collapsed: [],
  }));
  const draw = () => Promise.all(requests.map((request) => ask('graph', request)));
  const early = await draw();
  await heard('kept');
  expect(await draw()).toEqual(early);
  expect(early).toEqual(requests.map((request) => graphOf(source, request)));
});

test('search finds addresses, attributes and values, and never a secret, which only reveal shows', async () => {
  useHome();
  const { ask, open } = startEngine();
  const password = 'tangerine-harbour-4410';
  const state = stateOf({
    ada: { id: '1', password, tags: { Team: 'Ünïcode Platform 100%' } },
    bob: { id: '2', motto: `a platform without ${password}` },
  });
  await open(scratch({ state }));
  const find = async (text: string, limit = 10) =>
    (await ask('search', { text, limit })).hits.map(({ address, path }) => `${address} ${path.join('.')}`);

  expect(await find('USER.bob')).toEqual(['shop_user.bob ']);
  expect(await find('platform')).toEqual(['shop_user.ada tags.Team', 'shop_user.bob motto']);
  expect(await find('ada platform')).toEqual(['shop_user.ada tags.Team']);
  expect(await find('üNÏcode')).toEqual(['shop_user.ada tags.Team']);
  expect(await find('"platform without"')).toEqual(['shop_user.bob motto']);
  expect(await find('"without platform"')).toEqual([]);
  expect(await find("%' OR 1=1 --")).toEqual([]);
  expect(await find('tangerine')).toEqual([]);
  expect((await ask('search', { text: 'platform', limit: 1 })).more).toBe(true);
  expect((await ask('resources', { ...everything, filter: { text: 'motto' } })).total).toBe(1);
  expect((await ask('resources', { ...everything, filter: { text: 'tangerine' } })).total).toBe(0);

  const resource = await ask('resource', { address: 'shop_user.ada' });
  expect(JSON.stringify(resource)).not.toContain(password);
  const [stage] = Object.keys(resource.stages);
  expect(await ask('reveal', { address: 'shop_user.ada', stage, path: ['password'] })).toMatchObject({
    value: password,
  });
  await expect(ask('reveal', { address: 'shop_user.ada', stage, path: ['none'] })).rejects.toThrow('refused');
});

test('the log pages under each filter, and pairs a request with its response', async () => {
  useHome();
  const { ask, open, heard } = startEngine();
  await open(LEDGER.workdir);
  await ask('log', everything);
  await expect
    .poll(async () => (await ask('log', { ...everything, limit: 0 })).growing, { timeout: 30_000 })
    .toBe(false);
  const { total } = await ask('log', everything);
  const offsets = Array.from({ length: Math.ceil(total / 500) }, (_, page) => page * 500);
  const pages = await Promise.all(offsets.map((offset) => ask('log', { filter: {}, offset, limit: 500 })));
  const records = pages.flatMap(({ rows }) => rows);
  expect(records).toHaveLength(total);

  const { resource } = records.find(({ resource }) => resource);
  for (const [filter, passes] of [
    [{ level: 'warn' }, ({ level }) => level === 'warn' || level === 'error'],
    [{ resource }, (record) => record.resource === resource],
    [{ http: true }, ({ http }) => http],
    [{ text: 'STREAM_ARN' }, ({ text }) => /stream_arn/i.test(text)],
  ]) {
    const wanted = records.filter(passes);
    expect(wanted.length).toBeGreaterThan(0);
    expect((await ask('log', { ...everything, filter })).rows).toEqual(wanted);
    expect(await ask('logOffset', { filter, place: wanted.at(-1) })).toBe(wanted.length - 1);
  }
  const { file, http } = records.find(({ http }) => http?.role === 'response');
  const pair = await ask('exchange', { file, exchange: http.exchange });
  expect([...new Set(pair.map(({ http }) => http.role))]).toEqual(['request', 'response']);

  await heard('kept');
  const [work] = readdirSync(tmpdir()).filter((name) => name.startsWith(`faultline-work-${process.pid}-`));
  const files = readdirSync(join(tmpdir(), work), { recursive: true }).filter((name) => name.endsWith('.sqlite'));
  expect(files).toHaveLength(1);
  if (process.platform !== 'win32') expect(statSync(join(tmpdir(), work)).mode & 0o777).toBe(0o700);
  const sources = await Promise.all(['provider.tf', 'terraform.tfvars'].map((file) => ask('source', { file })));
  const seen = JSON.stringify([records, sources]) + readFileSync(join(tmpdir(), work, files[0]), 'latin1');
  for (const secret of LEDGER.secrets) expect(seen).not.toContain(secret);
});
