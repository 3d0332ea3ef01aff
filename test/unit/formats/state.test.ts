import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCommand } from '../../../shared/model/command.ts';
import { readText } from '../../../shared/formats/read.ts';
import { formatAddress, formatModule, parseAddress } from '../../../shared/model/address.ts';
import { fromJson } from '../../../shared/model/json.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { formatValue, leaves, valueAt } from '../../../shared/model/value.ts';
import { piecesOf } from '../../support/readings.ts';

const read = (json: unknown) => readText(JSON.stringify(json), 'file');
const objectsOf = (json: unknown) => piecesOf(read(json), 'state')[0].objects;
const version4 = (instances: unknown[], module?: string) => ({
  version: 4,
  serial: 1,
  resources: [{ module, mode: 'managed', type: 'a_b', name: 'c', provider: 'provider.a', instances }],
});

test('version 3 gives modern addresses, dependencies, and deposed objects', () => {
  const resource = {
    depends_on: ['a_z.w.*', 'module.m.out', 'data.a_d.e.0'],
    primary: { id: 'new', attributes: { 'l.#': '1', 'l.0': 'x' }, tainted: true },
    deposed: [{ id: 'old' }],
  };
  const objects = objectsOf({
    version: 3,
    modules: [{ path: ['root', 'a', 'b'], resources: { 'a_b.c.0': resource } }],
  });
  expect(objects).toMatchObject([
    {
      address: 'module.a.module.b.a_b.c[0]',
      provider: { name: 'a' },
      tainted: true,
      dependencies: ['a_z.w', 'module.m', 'data.a_d.e'].map((name) => `module.a.module.b.${name}`),
    },
    { address: 'module.a.module.b.a_b.c[0]', deposed: '00000001' },
  ]);
  expect(objects.map((stored) => formatValue(stored.value()))).toEqual(['{ id = "new", l = ["x"] }', '{ id = "old" }']);
});

test('version 1 keeps a tainted object beside the primary one', () => {
  const modules = [{ resources: { 'a_b.c': { primary: null, tainted: [{ id: 'x' }] } } }];
  expect(objectsOf({ version: 1, modules })).toMatchObject([{ address: 'a_b.c', tainted: true, deposed: undefined }]);
});

test('a dynamic value is unwrapped, but a block with the same two arguments is not', () => {
  const attributes = {
    input: { value: ['x'], type: ['set', 'string'] },
    text: { value: 'x', type: 'string' },
    block: { type: 'string', value: 'x' },
  };
  const value = objectsOf(version4([{ attributes }]))[0].value();
  expect(formatValue(value)).toBe('{ input = ["x"], text = "x", block = { type = "string", value = "x" } }');
  expect(valueAt(value, ['input'])).toMatchObject({ type: 'set' });
});

test('sensitive paths mark what they name and nothing else', () => {
  const path = [
    { type: 'get_attr', value: 'env' },
    { type: 'index', value: { value: 'PW', type: 'string' } },
  ];
  const [stored] = objectsOf(version4([{ attributes: { env: { PW: 's', USER: 'u' } }, sensitive_attributes: [path] }]));
  expect(leaves(stored.value()).flatMap(([path, leaf]) => (leaf.sensitive ? formatPath(path) : []))).toEqual([
    'env.PW',
  ]);
});

test('show -json of 0.12 lacks module and key in its addresses', () => {
  const resources = [{ address: 'a_b.c', mode: 'managed', type: 'a_b', name: 'c', index: 1, values: {} }];
  const values = { root_module: { child_modules: [{ address: 'module.m', resources }] } };
  expect(objectsOf({ format_version: '0.1', values })).toMatchObject([{ address: 'module.m.a_b.c[1]' }]);
});

test('addresses and values survive being written to a state and read again', () => {
  const key = fc.option(fc.oneof(fc.nat(), fc.string({ unit: 'grapheme' }), fc.string()), { nil: undefined });
  const name = fc.stringMatching(/^[a-z][\w-]{0,8}$/);
  fc.assert(
    fc.property(fc.array(fc.record({ name, key }), { maxLength: 3 }), key, fc.jsonValue(), (module, key, json) => {
      const [stored] = objectsOf(version4([{ index_key: key, attributes: { json } }], formatModule(module)));
      const parts = { module, mode: 'managed', type: 'a_b', name: 'c', key } as const;
      expect(stored.address).toBe(formatAddress(parts));
      expect(parseAddress(stored.address)).toEqual(parts);
      expect(stored.value()).toEqual(fromJson({ json }));
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('a backend stub is no empty state, and its remedy names no credential', () => {
  const config = { bucket: 'states', key: "it's.tfstate", secret_key: 'hunter2' };
  const reading = read({ version: 3, backend: { type: 's3', config }, modules: [{ path: ['root'], resources: {} }] });
  expect(reading).toMatchObject({ format: 'backend-stub', pieces: [{ is: 'backend', type: 's3' }], problems: [] });
  expect(formatCommand(reading.remedy.commands[2])).toContain(String.raw`--key 'it'\''s.tfstate' --version-id`);
  expect(JSON.stringify(reading.remedy)).not.toContain('hunter2');
});

test('an encrypted state comes with the command that prints it', () => {
  const { format, remedy } = read({ serial: 1, lineage: 'l', encrypted_data: 'AA', encryption_version: 'v0' });
  expect([format, formatCommand(remedy.commands[0])]).toEqual(['encrypted', 'tofu show -json > state.json']);
});

test("another program's JSON with a version is no state", () => {
  expect(read({ version: 3, modules: ['a'], sources: [] })).toMatchObject({ format: 'other', problems: [] });
});
