import { expect, test } from 'vitest';
import { storedValueOf } from '../../../shared/browse/attributes.ts';
import { matcherOf } from '../../../shared/browse/conditions.ts';
import { cellsOf, copyOf, sorted } from '../../../shared/browse/table.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { investigationOf, stateText } from '../../support/diagnose.ts';

async function rowsIn(directory: string) {
  const { resources, resource } = await investigationOf(directory);
  return resources().map((summary) => ({ summary, value: storedValueOf(resource(summary.address, summary.deposed)) }));
}
const rowsOf = (objects: Record<string, object>) => rowsIn(scratch({ 'terraform.tfstate': stateText(1, objects) }));
const namesOf = (rows) => rows.map(({ summary }) => summary.address.split('.')[1]).join(' ');

const GROUPS = {
  'a_group.web': {
    size: 10,
    public: true,
    rule: [{ port: 80, from: ['0.0.0.0/0'] }, { port: 443 }],
    tags: { 'k8s.io/role': 'Edge' },
  },
  'a_group.db': {
    size: 9,
    public: false,
    rule: [{ port: 5432, from: ['10.0.0.0/8'] }],
    arn: 'arn:aws:rds:eu-west-1:masked-0a1b2c3d:db/main',
  },
  'a_group.idle': { size: -1.5, rule: [], tags: null },
  'a_group.none': {},
};

test.each([
  ['size', 'is', '10', 'web'],
  ['size', 'is', '1', ''],
  ['size', 'is more than', '9', 'web'],
  ['size', 'is less than', '0', 'idle'],
  ['size', 'is more than', '', ''],
  ['public', 'is', 'false', 'db'],
  ['public', 'is set', '', 'web db'],
  ['rule', 'is not set', '', 'idle none'],
  ['rule.port', 'is', '443', 'web'],
  ['rule[0].port', 'is', '443', ''],
  ['rule.port', 'is not', '80', 'db'],
  ['rule', 'contains', '0.0.0.0/0', 'web'],
  ['rule.from', 'does not contain', '/0', 'db'],
  ['tags["k8s.io/role"]', 'contains', 'edge', 'web'],
  ['tags', 'contains', '.*', ''],
  ['arn', 'is', 'arn:aws:rds:eu-west-1:123456789012:db/main', 'db'],
  ['__proto__', 'is set', '', ''],
] as const)('%s %s %s', async (attribute, test, value, names) => {
  const matches = matcherOf({ attribute, test, value });
  expect(namesOf((await rowsOf(GROUPS)).filter((row) => matches(row.value)))).toBe(names);
});

test('numbers sort by size, and empty cells last', async () => {
  const rows = await rowsOf(GROUPS);
  expect(namesOf(sorted(rows, { column: 'size', descending: false }))).toBe('idle db web none');
  expect(namesOf(sorted(rows, { column: 'size', descending: true }))).toBe('web db idle none');
  expect(namesOf(sorted(rows, { descending: false }))).toBe('db idle none web');
  expect(cellsOf(rows[0], ['rule.port', 'public', 'absent'])).toEqual(['80, 443', 'true', '']);
});

test.each([
  ['=1+1', `"'=1+1"`],
  [' @SUM(A1)', `"' @SUM(A1)"`],
  ['-2+3', `"'-2+3"`],
  ['\tx', `"'\tx"`],
  [-2, '"-2"'],
  ['a,"b"\nc', '"a,""b""\nc"'],
])('the cell %j stays text in CSV', async (note, cell) => {
  expect(copyOf(await rowsOf({ 'a_x.y': { note } }), ['note'], 'csv')).toBe(`"address","note"\r\n"a_x.y",${cell}\r\n`);
});

test('a block says what it cannot give', async () => {
  const rows = await rowsOf({ 'a_x.hidden': { id: 'arn:masked-0a1b2c3d' }, 'a_x.bare': {} });
  expect(copyOf(rows, [], 'import')).toMatch(
    /# A part of this is masked[^]*a_x\.hidden[^]*id = "" # The state has no id/,
  );
  const destroyed = copyOf(await rowsIn(workdirOf('static-site-manifest')), [], 'moved');
  expect(destroyed).toContain('# Left out: local_file.manifest is not in the state.');
  expect(destroyed).not.toContain('from = local_file.manifest');
});
