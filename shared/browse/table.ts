// Instances as rows: their order, and the texts that can be copied of them.
import { importBlock, movedBlock } from '../config/refactoring.ts';
import { isData } from '../model/address.ts';
import type { ResourceSummary } from '../model/analysis.ts';
import { parsePath } from '../model/path.ts';
import type { Value } from '../model/value.ts';
import { placeholdersIn } from '../redact/placeholder.ts';
import { isNumeric } from '../values/compare.ts';
import { cellOf } from './attributes.ts';
import type { Arrangement, Copy } from './choices.ts';

export interface Stored {
  summary: ResourceSummary;
  /** Absent if the state does not hold it. */
  value?: Value;
}

const natural = new Intl.Collator('en', { numeric: true }).compare;

/** Numbers go by size, and empty cells come last in either direction. */
export function sorted(rows: Stored[], sort: Arrangement['sort']): Stored[] {
  if (!sort) return rows;
  const path = sort.column === undefined ? undefined : parsePath(sort.column);
  const keyed = rows.map((row) => ({ row, key: path ? cellOf(row.value, path) : row.summary.address }));
  const areNumbers = keyed.every(({ key }) => !key || isNumeric(key));
  const order = (one: string, other: string) => (areNumbers && Number(one) - Number(other)) || natural(one, other);
  return keyed
    .sort(
      (one, other) => Number(!one.key) - Number(!other.key) || order(one.key, other.key) * (sort.descending ? -1 : 1),
    )
    .map(({ row }) => row);
}

export const cellsOf = ({ value }: Stored, columns: string[]): string[] =>
  columns.map((column) => cellOf(value, parsePath(column)));

/** A spreadsheet would run these as formulas, even inside quotes. An apostrophe keeps them text. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

const csvCell = (text: string) => `"${FORMULA.test(text) && !isNumeric(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;

const nameOf = ({ address, deposed }: ResourceSummary) => (deposed ? `${address} (deposed ${deposed})` : address);

function csvOf(rows: Stored[], columns: string[]): string {
  const lines = [['address', ...columns], ...rows.map((row) => [nameOf(row.summary), ...cellsOf(row, columns)])];
  return lines.map((cells) => `${cells.map(csvCell).join(',')}\r\n`).join('');
}

/** Why no block can name an instance. */
function obstacleTo({ summary: { address, deposed }, value }: Stored): string | undefined {
  if (isData(address)) return 'a data source';
  return deposed ? 'a deposed object' : value ? undefined : 'not in the state';
}

function blocksOf(rows: Stored[], advice: string, blockOf: (row: Stored) => string): string {
  const blocks = rows.map((row) => {
    const obstacle = obstacleTo(row);
    if (obstacle) return `# Left out: ${row.summary.address} is ${obstacle}.\n`;
    const block = blockOf(row);
    return placeholdersIn(block).size > 0
      ? `# A part of this is masked: put the real text in its place.\n${block}`
      : block;
  });
  return `# ${advice}\n${blocks.join('\n')}`;
}

function importOf({ summary: { address }, value }: Stored): string {
  const id = cellOf(value, ['id']);
  // A key is quoted as any string of HCL is.
  return `${importBlock(address, id, id ? undefined : 'The state has no id for it.')}\n`;
}

const movedOf = ({ summary: { address } }: Stored) => `${movedBlock(address, address)}\n`;

export function copyOf(rows: Stored[], columns: string[], as: Copy): string {
  switch (as) {
    case 'addresses':
      return [...new Set(rows.map(({ summary }) => summary.address))].join('\n');
    case 'import':
      return blocksOf(
        rows,
        "The id is that in the state. Some types are imported by another: see the provider's documentation.",
        importOf,
      );
    case 'moved':
      return blocksOf(rows, 'Change "to" to the new address.', movedOf);
    case 'csv':
      return csvOf(rows, columns);
  }
}
