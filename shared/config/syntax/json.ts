import type { Place } from '../../model/place.ts';
import { bool, NULL, number, string, type Value } from '../../model/value.ts';
import { BadSyntax, placesIn, Scanner } from './scanner.ts';
import { parseTemplate } from './template.ts';
import { textLiteral, type Block, type Body, type Expression, type ParsedFile } from './tree.ts';

/** JSON with its source ranges, and with repeated keys kept. */
interface Node {
  place: Place;
  lastLine: number;
  text: string;
  primitive?: Value;
  items?: Node[];
  members?: [string, Node][];
}

type Labels = ReadonlyMap<string, number>;
const labelled = (counts: Record<string, number>): Labels => new Map(Object.entries(counts));

/** The block types that the language defines, by the block that holds them, with their numbers of labels. */
const TOP_LEVEL = labelled({
  resource: 2,
  data: 2,
  ephemeral: 2,
  module: 1,
  variable: 1,
  output: 1,
  provider: 1,
  locals: 0,
  terraform: 0,
});
const IN_RESOURCE = labelled({ dynamic: 1, lifecycle: 0, provisioner: 1, connection: 0 });
const NESTED = new Map([
  ['terraform', labelled({ required_providers: 0, backend: 1, cloud: 0 })],
  ['dynamic', labelled({ content: 0 })],
  ['variable', labelled({ validation: 0 })],
  ...['locals', 'module', 'output', 'required_providers'].map((name) => [name, labelled({})] as const),
]);

const SCALAR = /true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d{1,9})?/y;

/** Reads a `.tf.json` or `.tfvars.json` file into the same tree as native syntax. */
export function parseJsonSyntax(file: string, text: string): ParsedFile {
  const scanner = new Scanner(text, placesIn(file, text));
  try {
    const root = scanner.nested(() => readNode(scanner), true);
    if (scanner.peek(true) !== undefined) scanner.fail('expected the end of the file');
    if (root.primitive) scanner.fail('expected an object', 0);
    const variables = file.endsWith('.tfvars.json');
    return { body: bodyOf(root, variables ? labelled({}) : TOP_LEVEL, variables), problems: [] };
  } catch (error) {
    if (!(error instanceof BadSyntax)) throw error;
    return { body: [], problems: [`line ${scanner.placeAt(error.offset).line}: not valid JSON: ${error.message}`] };
  }
}

function readNode(scanner: Scanner): Node {
  scanner.peek();
  const start = scanner.offset;
  const content = readContent(scanner);
  const lastLine = scanner.placeAt(scanner.offset).line ?? 1;
  return { place: scanner.placeAt(start), lastLine, text: scanner.text.slice(start, scanner.offset), ...content };
}

function readContent(scanner: Scanner): Partial<Node> {
  if (scanner.accept('[')) return { items: readList(scanner, ']', () => readNode(scanner)) };
  if (scanner.accept('{')) return { members: readList(scanner, '}', () => readMember(scanner)) };
  if (scanner.peek() === '"') return { primitive: string(readString(scanner)) };
  const word = scanner.expect(SCALAR, 'a value');
  return { primitive: word === 'null' ? NULL : /\d/.test(word) ? number(word) : bool(word === 'true') };
}

function readMember(scanner: Scanner): [string, Node] {
  const key = readString(scanner);
  scanner.expect(':');
  return [key, readNode(scanner)];
}

function readList<T>(scanner: Scanner, closer: string, read: () => T): T[] {
  const list: T[] = [];
  if (scanner.accept(closer)) return list;
  do list.push(scanner.nested(read));
  while (scanner.accept(','));
  scanner.expect(closer);
  return list;
}

function readString(scanner: Scanner): string {
  scanner.expect('"', 'a string');
  const start = scanner.offset - 1;
  while (scanner.match(/[^"\\]+|\\./y));
  try {
    return JSON.parse(scanner.text.slice(start, ++scanner.offset));
  } catch {
    return scanner.fail('this string is not valid', start);
  }
}

/** Any level of blocks may be an array of objects. */
const membersOf = (node: Node): [string, Node][] =>
  node.items?.flatMap(membersOf) ?? node.members?.filter(([key]) => key !== '//') ?? [];

const holdsDynamic = (node: Node): boolean =>
  membersOf(node).some(([key, member]) => (key === 'dynamic' && !member.primitive) || holdsDynamic(member));

/** Without a schema a provider's blocks look like objects, and are read as such unless they hold a `dynamic` block. */
function bodyOf(node: Node, blockTypes: Labels, literal: boolean): Body {
  return membersOf(node).flatMap(([name, member]): Body => {
    const labels = blockTypes.get(name) ?? (blockTypes === IN_RESOURCE && holdsDynamic(member) ? 0 : undefined);
    if (labels !== undefined && !member.primitive) return blocksIn(member, name, [], labels);
    return [
      { is: 'attribute', name, expression: expressionOf(member, literal), place: member.place, text: member.text },
    ];
  });
}

function blocksIn(node: Node, name: string, labels: string[], count: number): Block[] {
  if (labels.length < count) {
    return membersOf(node).flatMap(([label, member]) => blocksIn(member, name, [...labels, label], count));
  }
  if (node.items) return node.items.flatMap((item) => blocksIn(item, name, labels, count));
  const body = bodyOf(node, NESTED.get(name) ?? IN_RESOURCE, name === 'variable');
  return [{ is: 'block', name, labels, body, place: node.place, lastLine: node.lastLine, text: node.text }];
}

function expressionOf(node: Node, literal: boolean): Expression {
  const template = (text: string) => (literal ? undefined : parseTemplate(text, () => node.place)) ?? textLiteral(text);
  if (node.items) return { is: 'tuple', items: node.items.map((item) => expressionOf(item, literal)) };
  if (node.members) {
    const entries = node.members.map(([key, member]) => ({ key: template(key), value: expressionOf(member, literal) }));
    return { is: 'object', entries };
  }
  const value = node.primitive ?? NULL;
  return value.kind === 'string' ? template(value.value) : { is: 'literal', value };
}
