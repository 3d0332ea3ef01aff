import { styleText } from 'node:util';
import { formatCommand, type Command } from '../../../shared/model/command.ts';
import { formatText, type Text } from '../../../shared/model/text.ts';
import { SHELL } from '../shell.ts';

export type Stream = Partial<Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'hasColors'>>;
type Style = Parameters<typeof styleText>[0];

/** Longer lines are hard to read, however wide the terminal. */
const WIDEST = 110;

/** Users' text must not reach a terminal as escape sequences. */
const harmless = (text: string): string =>
  text.replace(/\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu, (char) =>
    char === '\n' ? ' ' : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Text for one stream: coloured only where that has colours, and wrapped to its width. */
export class Page {
  readonly width: number;
  readonly #lines: string[] = [];
  readonly #hasColors: boolean;

  constructor(stream: Stream) {
    this.width = Math.min(stream.columns || WIDEST, WIDEST);
    this.#hasColors = Boolean(stream.isTTY && stream.hasColors?.()) && !process.env.NO_COLOR;
  }

  /** One line that is never wrapped, such as a command. A part is text, or text with its style. */
  line(...parts: (string | [string, Style])[]): this {
    const paint = ([text, style]: [string, Style]) =>
      this.#hasColors ? styleText(style, harmless(text), { validateStream: false }) : harmless(text);
    this.#lines.push(
      parts
        .map((part) => (typeof part === 'string' ? harmless(part) : paint(part)))
        .join('')
        .trimEnd(),
    );
    return this;
  }

  /** Wrapped prose, with a lead in a style of its own. */
  paragraph(
    text: Text | string,
    {
      lead = '',
      style = 'bold',
      indent = 0,
      hanging = indent,
    }: { lead?: string; style?: Style; indent?: number; hanging?: number } = {},
  ): this {
    let [margin, head, body] = [' '.repeat(indent), lead, ''];
    for (const word of (typeof text === 'string' ? text : formatText(text, SHELL)).split(' ')) {
      const used = margin.length + head.length + body.length;
      if ((head || body) && used + 1 + word.length > this.width) {
        this.line(margin, [head, style], body);
        [margin, head, body] = [' '.repeat(hanging), '', ''];
      }
      body += head || body ? ` ${word}` : word;
    }
    return this.line(margin, [head, style], body);
  }

  commands(commands: Command[], indent: number): this {
    for (const one of commands) this.line(' '.repeat(indent), [formatCommand(one, SHELL), 'cyan']);
    return this;
  }

  /** Columns, each as wide as its widest cell. */
  table(rows: string[][], indent = 2): this {
    const widths = rows.reduce<number[]>((most, row) => row.map((cell, i) => Math.max(most[i] ?? 0, cell.length)), []);
    for (const row of rows) this.line(' '.repeat(indent), row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  '));
    return this;
  }

  gap(): this {
    return this.#lines.at(-1) ? this.line() : this;
  }

  toString(): string {
    return `${this.#lines.join('\n').trimEnd()}\n`;
  }
}
