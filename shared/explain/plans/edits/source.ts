// Edits are made on the text as it was written, so that all around them stays as it is.
import type { Configuration } from '../../../config/configuration.ts';
import { joinPaths } from '../../../config/modules/files.ts';
import { movedBlock } from '../../../config/refactoring.ts';
import { parseMapped, type Mapped } from '../../../config/syntax/mapped.ts';
import { operandsOf } from '../../../config/syntax/mentions.ts';
import {
  attributeOf,
  attributesIn,
  blocksOf,
  type Attribute,
  type Block,
  type Expression,
  type Item,
} from '../../../config/syntax/tree.ts';
import { groupBy, memoize, memoizeWeakly } from '../../../model/collections.ts';
import type { Edit } from '../../../model/finding.ts';
import type { Place } from '../../../model/place.ts';
import type { Text } from '../../../model/text.ts';
import { isOwned } from '../../../trace/owned.ts';

export interface Patch {
  file: SourceFile;
  start: number;
  end: number;
  text: string;
}

/** A change to the configuration, and what to say of it. */
export interface Rewrite {
  patches: Patch[];
  says: Text;
  /** It gives the instances other keys. */
  rekeys?: true;
}

export class SourceFile {
  private readonly mapped: Mapped;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.mapped = parseMapped(path, text);
  }

  get body(): Item[] {
    return this.mapped.body;
  }

  /** Empty for a part without a text of its own. */
  textOf(part: Item | Expression): string {
    return this.text.slice(...(this.mapped.spanOf(part) ?? [0, 0]));
  }

  replace(part: Item | Expression, text: string): Patch {
    const [start, end] = this.mapped.spanOf(part) ?? [0, 0];
    return { file: this, start, end, text };
  }

  /** With its lines, and a blank line before them. */
  remove(item: Item): Patch {
    const patch = this.replace(item, '');
    return { ...patch, start: this.text.slice(0, patch.start).trimEnd().length };
  }

  /** After a block, or at the end of the file. */
  add(blocks: string[], after?: Block): Patch {
    const end = after ? this.replace(after, '').end : this.text.trimEnd().length;
    return { file: this, start: end, end, text: `${end > 0 ? '\n\n' : ''}${blocks.join('\n\n')}` };
  }

  /** At the end of a block's body. */
  insert(block: Block, lines: string[]): Patch {
    const { start, end } = this.replace(block, '');
    const indent = /^[ \t]*/.exec(this.text.slice(lineStart(this.text, start)))?.[0] ?? '';
    const inside = (all: string[]) => all.map((line) => `\n${indent}  ${line}`).join('');
    if (block.lastLine !== block.place.line) {
      const last = this.text.slice(0, end - 1).trimEnd().length;
      return { file: this, start: last, end: last, text: inside(lines) };
    }
    const held = block.body.map((item) => this.textOf(item).trim());
    return {
      file: this,
      start: this.text.indexOf('{', start) + 1,
      end,
      text: `${inside([...held, ...lines])}\n${indent}}`,
    };
  }

  /** Sets an argument of a resource's `lifecycle`. */
  setLifecycle(resource: Block, name: string, value: string): Patch {
    const [lifecycle] = blocksOf(resource.body, 'lifecycle');
    const present = lifecycle && attributeOf(lifecycle.body, name);
    if (present) return this.replace(present.expression, value);
    return this.insert(
      lifecycle ?? resource,
      lifecycle ? [`${name} = ${value}`] : ['lifecycle {', `  ${name} = ${value}`, '}'],
    );
  }
}

/** Each is parsed once. One that is not there is empty. */
export const filesOf = memoizeWeakly(({ texts }: Configuration) =>
  memoize((path: string) => new SourceFile(path, texts.get(path) ?? '')),
);

/** What is written at a place. */
export interface Site {
  file: SourceFile;
  /** The top-level block. */
  block: Block;
  attribute?: Attribute;
}

/** Undefined where the user does not own the file, or it is JSON, which a program wrote. */
export function siteAt(configuration: Configuration, place?: Place): Site | undefined {
  if (!isOwned(place) || !configuration.texts.has(place.file)) return undefined;
  const file = filesOf(configuration)(place.file);
  const block = file.body.findLast((item) => (item.place.line ?? 0) <= (place.line ?? 0));
  if (block?.is !== 'block') return undefined;
  return { file, block, attribute: attributesIn(block).find((item) => item.place.line === place.line) };
}

/** `moved` blocks, in the root module. */
export function addMoves(configuration: Configuration, moves: { from: string; to: string }[]): Patch {
  const file = filesOf(configuration)(joinPaths(configuration.root, 'moved.tf'));
  return file.add(moves.map(({ from, to }) => movedBlock(from, to)));
}

/** An expression and all inside it, the outer first. */
export function partsOf(expression: Expression, { intoLoops = true } = {}): Expression[] {
  const parts = [expression];
  for (const part of parts) {
    const inner =
      part.is === 'for'
        ? [part.collection, ...(intoLoops ? [part.key, part.value, part.condition] : [])]
        : operandsOf(part);
    parts.push(...inner.filter((one) => one !== undefined));
  }
  return parts;
}

const lineStart = (text: string, offset: number): number => (offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0);

const patched = (text: string, patches: Patch[], offset = 0): string =>
  patches
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, { start, end, text }) => all.slice(0, start - offset) + text + all.slice(end - offset), text);

const byFile = (patches: Patch[]) => groupBy(patches, ({ file }) => file.path);

export function textsWith({ texts }: Configuration, patches: Patch[]): Map<string, string> {
  const changed = [...byFile(patches)].map(([path, own]) => [path, patched(texts.get(path) ?? '', own)] as const);
  return new Map([...texts, ...changed]);
}

/** The lines that differ, in the order of each file. */
export function editsOf(patches: Patch[]): Edit[] {
  return [...byFile(patches)].flatMap(([file, own]) => {
    const text = own[0]?.file.text ?? '';
    const hunks: { start: number; end: number; patches: Patch[] }[] = [];
    for (const patch of own.toSorted((a, b) => a.start - b.start)) {
      const [start, end] = [lineStart(text, patch.start), `${text}\n`.indexOf('\n', patch.end)];
      const last = hunks.at(-1);
      if (last && start <= last.end + Number(!patch.text.startsWith('\n')))
        Object.assign(last, { end }).patches.push(patch);
      else hunks.push({ start, end, patches: [patch] });
    }
    return hunks.map(({ start, end, patches }) => {
      const old = text.slice(start, end);
      const [before = [], after = []] = [old, patched(old, patches, start)].map((all) =>
        all ? all.replace(/\r/g, '').split('\n') : [],
      );
      let line = text.slice(0, start).split('\n').length;
      for (; before.length > 0 && before[0] === after[0]; line++) [before, after].forEach((lines) => lines.shift());
      while (before.length > 0 && before.at(-1) === after.at(-1)) [before, after].forEach((lines) => lines.pop());
      return { place: { file, line }, before: before.join('\n'), after: after.join('\n') };
    });
  });
}
