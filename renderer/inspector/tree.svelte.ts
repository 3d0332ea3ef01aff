import { SvelteMap } from 'svelte/reactivity';
import { startsWith, type Path } from '../../shared/model/path.ts';
import type { Row } from '../../shared/values/rows.ts';

export interface Line {
  id: string;
  row: Row;
  depth: number;
  open: boolean;
}

interface Shown {
  rows: Row[];
  /** Attributes that are shown, with the rows above them, even when they did not change. */
  pinned: Path[];
}

/** Which rows of a tree are on screen. Changed and pinned ones start open; what the user opens is shown whole. */
export class Tree {
  #toggled = new SvelteMap<string, boolean>();
  readonly #source: () => Shown;
  unchanged = $state(false);

  constructor(source: () => Shown) {
    this.#source = source;
  }

  readonly shown = $derived.by(() => {
    const { rows, pinned } = this.#source();
    const isPinned = ({ path, cells }: Row) => !cells[0]?.embedded && pinned.some((other) => startsWith(other, path));
    const lines: Line[] = [];
    let hidden = 0;

    const visit = (siblings: Row[], parent: string, depth: number) => {
      const whole = this.unchanged || !siblings.some((row) => row.changed);
      siblings.forEach((row, i) => {
        if (!whole && !row.changed && !isPinned(row)) return void hidden++;
        const id = `${parent}/${i}`;
        const open = row.children.length > 0 && (this.#toggled.get(id) ?? (row.changed || isPinned(row)));
        lines.push({ id, row, depth, open });
        if (open) visit(row.children, id, depth + 1);
      });
    };
    visit(rows, '', 0);
    return { lines, hidden };
  });

  toggle = ({ id, open }: Line) => this.#toggled.set(id, !open);
}
