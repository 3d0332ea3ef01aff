// A sentence stays in pieces until it is printed, so that we always know which words are ours and which the user's.
import type { Address } from './address.ts';
import { uniqueBy } from './collections.ts';
import { formatCommand, type Command } from './command.ts';
import { formatPath, type Path, type Step } from './path.ts';
import { formatPlace, type Place } from './place.ts';
import { formatHop, formatRef, refOf, type Hop, type Ref } from './ref.ts';
import type { Shell } from './shell.ts';
import type { Classified, Foreign, Name, Time, Url, Version } from './strings.ts';
import { formatProvider, type Provider } from './tool.ts';
import { formatValue, type Value } from './value.ts';

export type Piece =
  | { own: Classified<'own'> }
  | { name: Name }
  | { ref: Ref }
  | { path: Path }
  | { hop: Hop }
  | { place: Place }
  | { provider: Provider }
  | { command: Command }
  | { url: Url }
  | { version: Version }
  | { time: Time }
  | { value: Value }
  | { foreign: Foreign };

export type Text = readonly Piece[];

type Slot = Text | Piece | number | string;
/** Only a string that the source spells out is surely ours. */
type Spelled<T> = T extends string ? (string extends T ? never : T) : T;

/** say`${{ provider }} planned ${{ ref }} as unchanged`. A bare string in a slot does not compile. */
export function say<const Slots extends Slot[]>(
  words: TemplateStringsArray,
  ...slots: { [K in keyof Slots]: Slots[K] & Spelled<Slots[K]> }
): Text {
  const text: Piece[] = [];
  words.forEach((own, index) => {
    append(text, { own });
    for (const piece of piecesOf(slots[index] ?? [])) append(text, 'ref' in piece ? { ref: refOf(piece.ref) } : piece);
  });
  return text;
}

const piecesOf = (slot: Slot): Text =>
  typeof slot !== 'object' ? [{ own: String(slot) }] : 'length' in slot ? slot : [slot];

function append(text: Piece[], piece: Piece): Piece[] {
  const last = text.at(-1);
  if (!('own' in piece)) text.push(piece);
  else if (last && 'own' in last) text[text.length - 1] = { own: last.own + piece.own };
  else if (piece.own) text.push(piece);
  return text;
}

/** An instance, a block or a module call. */
export const addressed = (resource: Address): Text => [{ ref: { resource, path: [] } }];
export const named = (name: Name): Text => [{ name }];
/** A top-level attribute. */
export const attributed = (name: Step): Text => [{ path: [name] }];

/** The sentences whose condition holds. */
export const those = (...texts: (Text | false | undefined)[]): Text[] => texts.filter((text) => !!text);

export const joinTexts = (texts: readonly Text[], separator: Text = say` `): Text =>
  texts.flatMap((text, index) => (index > 0 ? [...separator, ...text] : text)).reduce(append, []);

/** `a`, `a and b`, `a, b, c and 4 more`. */
export function listed(items: readonly Text[], most = 3): Text {
  const shown = items.length > most + 1 ? [...items.slice(0, most), say`${items.length - most} more`] : items;
  const last = shown.at(-1) ?? [];
  return shown.length > 1 ? say`${joinTexts(shown.slice(0, -1), say`, `)} and ${last}` : last;
}

export const counted = <const Noun extends string>(amount: number, noun: Noun & Spelled<Noun>): Text => [
  { own: `${amount} ${noun}${amount === 1 ? '' : 's'}` },
];

export function formatPiece(piece: Piece, shell?: Shell): string {
  if ('own' in piece) return piece.own;
  if ('name' in piece) return piece.name;
  if ('ref' in piece) return formatRef(piece.ref);
  if ('path' in piece) return formatPath(piece.path);
  if ('hop' in piece) return formatHop(piece.hop);
  if ('place' in piece) return formatPlace(piece.place);
  if ('provider' in piece) return formatProvider(piece.provider);
  if ('command' in piece) return formatCommand(piece.command, shell);
  if ('url' in piece) return piece.url;
  if ('time' in piece) return piece.time;
  if ('version' in piece) return piece.version;
  return 'value' in piece ? formatValue(piece.value) : piece.foreign;
}

export const formatText = (text: Text, shell?: Shell): string =>
  text.map((piece) => formatPiece(piece, shell)).join('');

export const distinctTexts = (texts: Iterable<Text>): Text[] => uniqueBy(texts, (text) => formatText(text));
