import type { Configuration } from '../../config/configuration.ts';
import { Files, parseFile } from '../../config/modules/files.ts';
import { readModule } from '../../config/modules/module.ts';
import { mentionsIn } from '../../config/syntax/mentions.ts';
import {
  asAttribute,
  attributeOf,
  type Block,
  blocksOf,
  type Body,
  type Expression,
  literalText,
  settingOf,
} from '../../config/syntax/tree.ts';
import { groupBy } from '../../model/collections.ts';
import { markSensitive, object, sequence, UNRECORDED, type Value } from '../../model/value.ts';
import type { Collector } from './collector.ts';
import { isWriteOnly, looksRandom, MARKED, type Sign, signOf, WRITE_ONLY } from './signs.ts';

const VARIABLE_FILE = /\.tfvars(?:\.json)?$/;
const CONFIGURATION = /\.(?:tf|tofu|hcl)(?:\.json)?$/;
/** Functions whose result is, or gives away, one of their arguments. */
const TRANSPARENT =
  /^(?:coalesce|try|merge|concat|to[a-z]+|trimspace|chomp|[a-z\d]+encode|base64decode|md5|(?:base64)?sha\d+|bcrypt)$/;
const SECRET_DESCRIPTION = /\b(?:password|passphrase|secret|token|credential|key)s?\b/i;
const DESCRIBED: Sign = { reason: 'described as a secret', holds: (text) => isRandomWord(text) };
const SENSITIVE_VARIABLE: Sign = { ...MARKED, reason: 'a sensitive variable', firm: true };

/** What an expression spells out. Where it chooses among values, these become the items of a sequence. */
function literalsOf(expression: Expression): Value {
  switch (expression.is) {
    case 'literal':
      return expression.value;
    case 'tuple':
      return sequence(expression.items.map(literalsOf));
    case 'object':
      return object(
        expression.entries.map(({ key, value }, index) => [literalText(key) ?? `${index}`, literalsOf(value)]),
      );
    case 'conditional':
      return sequence([expression.then, expression.otherwise].map(literalsOf));
    case 'template':
      return randomAmong(expression.parts);
    case 'call': {
      const given = sequence(expression.arguments.map(literalsOf));
      return expression.name === 'sensitive'
        ? markSensitive(given)
        : TRANSPARENT.test(expression.name)
          ? given
          : randomAmong(expression.arguments);
    }
    default:
      return UNRECORDED;
  }
}

/** Of the pieces that a value is put together from, most are separators and formats. */
const randomAmong = (pieces: Expression[]): Value =>
  sequence(pieces.filter((piece) => isRandomWord(literalText(piece) ?? '')).map(literalsOf));

const isRandomWord = (text: string): boolean => /^[\w!#*+@-]{8,}$/.test(text) && looksRandom(text);

export const parse = (file: string, text: string): Body => parseFile(file)(text).body;

const valueOf = (item: Body[number]): Value => literalsOf(asAttribute(item).expression);

/** What the defaults and the variable files give the root module's variables. */
export function rootValues({ texts, root }: Configuration): Map<string, Value> {
  const files = new Files(texts);
  const defaults = [...readModule(files, root).variables].map(
    ([name, { body }]) => [name, body.find((item) => item.name === 'default')] as const,
  );
  const assigned = files
    .variableFilesIn(root)
    .flatMap((file) => files.parse(file).map((item) => [item.name, item] as const));
  return new Map([...defaults, ...assigned].flatMap(([name, item]) => (item ? [[name, valueOf(item)]] : [])));
}

/** The attributes together, and each block by itself, since blocks of one type repeat. */
const objectsOf = (body: Body): Value[] => {
  const attributes = body.filter(({ is }) => is === 'attribute');
  const blocks = body.filter(({ is }) => is === 'block').map((block) => [block]);
  return [attributes, ...blocks].map((items) => object(items.map((item) => [item.name, valueOf(item)])));
};

/** The variables and locals that are given, as they are, to a telling name: `password = var.initial`. */
function usesIn(body: Body): [name: string, sign: Sign][] {
  return body.flatMap((item): [string, Sign][] => {
    if (item.is === 'block') return usesIn(item.body);
    const [, name] = /^(?:"\$\{)?(?:var|local)\.([\w-]+)(?:\}")?$/.exec(item.text) ?? [];
    const sign = signOf(item.name);
    return name && sign?.firm ? [[name, { ...sign, shallow: true }]] : [];
  });
}

/** The variables and locals that reach a write-only argument, through any expression, local or module call. */
function writeOnlyIn(items: Body): Set<string> {
  const inside = (body: Body): Body => body.flatMap((item) => (item.is === 'block' ? inside(item.body) : item));
  const handedOn = groupBy(inside(['locals', 'module'].flatMap((name) => blocksOf(items, name))), ({ name }) => name);
  const namesIn = (body: Body = []) =>
    mentionsIn(body).references.flatMap(([root, name]) => (name && (root === 'var' || root === 'local') ? name : []));
  const names = new Set(namesIn(inside(items).filter(({ name }) => isWriteOnly(name))));
  for (const name of names) for (const further of namesIn(handedOn.get(name))) names.add(further);
  return names;
}

/**
 * Collects what configuration and variable files spell out, whether or not the run used them.
 * Returns the sign of a variable by its name.
 */
export function collectLiterals(
  collector: Collector,
  texts: [file: string, text: string][],
): (name: string) => Sign | undefined {
  const bodies = (pattern: RegExp) => texts.flatMap(([file, text]) => (pattern.test(file) ? parse(file, text) : []));
  const items = bodies(CONFIGURATION);
  const nameOf = ({ labels }: Block) => labels[0] ?? '';
  const variables = blocksOf(items, 'variable');
  const isSensitive = ({ body }: Block) =>
    ['sensitive', 'ephemeral'].some((setting) => settingOf(body, setting) === 'true');
  const sensitive = new Set(variables.filter(isSensitive).map(nameOf));
  const described = variables
    .filter(({ body }) => SECRET_DESCRIPTION.test(settingOf(body, 'description') ?? ''))
    .map((block) => [nameOf(block), DESCRIBED] as const);
  const implied = new Map([...described, ...usesIn(items)]);
  const writeOnly = writeOnlyIn(items);
  const signOfVariable = (name: string) =>
    sensitive.has(name)
      ? SENSITIVE_VARIABLE
      : writeOnly.has(name)
        ? { ...WRITE_ONLY, firm: false }
        : (signOf(name) ?? implied.get(name));
  const assign = (name: string, item?: Body[number]) =>
    item && collector.named(name, [valueOf(item)], signOfVariable(name));

  for (const item of bodies(VARIABLE_FILE)) assign(item.name, item);
  for (const item of items) {
    if (item.is === 'attribute') assign(item.name, item);
    else if (item.name === 'variable') assign(nameOf(item), attributeOf(item.body, 'default'));
    else if (item.name === 'module' || item.name === 'locals')
      for (const argument of item.body) assign(argument.name, argument);
    else {
      const owner = item.labels.length === 2 ? item.labels.join('.') : undefined;
      for (const value of objectsOf(item.body)) collector.named('', [value], undefined, owner);
    }
  }
  return signOfVariable;
}
