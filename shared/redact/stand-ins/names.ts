// Which words are names, and so go out. There are no schemas: a word is one only where the language says so.
import { parseFile } from '../../config/modules/files.ts';
import { operandsOf } from '../../config/syntax/mentions.ts';
import { parseTemplate } from '../../config/syntax/template.ts';
import {
  attributeOf,
  attributesIn,
  literalText,
  nameOf,
  type Attribute,
  type Body,
  type Expression,
  type Reference,
} from '../../config/syntax/tree.ts';
import { parseAddress } from '../../model/address.ts';
import type { Analysis } from '../../model/analysis.ts';
import type { Path } from '../../model/path.ts';
import { isOlder } from '../../model/tool.ts';
import type { Value } from '../../model/value.ts';
import { disclose } from '../disclose.ts';
import { AS_IT_IS } from '../policy.ts';
import { isWording, KEYWORDS } from './public-words.ts';

export const CONFIGURATION = /\.(?:tf|tofu|tfvars|hcl)(?:\.json)?$/;
const ATTRIBUTE = /^[a-z][a-z\d_]*$/;
/** How many names follow the first word of a reference: `data.TYPE.NAME.ATTRIBUTE`. */
const NAMES_AFTER = new Map(Object.entries({ var: 1, local: 1, self: 1, module: 2, data: 3, ephemeral: 3 }));

const providerOf = (type: string): string => type.replace(/_.*/, '');
const bodyOf = (file: string, text: string): Body => (CONFIGURATION.test(file) ? parseFile(file)(text).body : []);
/** Up to 0.11 every reference and call stood in a string. */
const isModern = ({ text }: Attribute): boolean => /^\[?\s*[a-z_][\w-]*[.(]/.test(text);

export class Names {
  readonly all = new Set(KEYWORDS);
  /** What resources are called. The objects often have the same name, and that is a value. */
  readonly labels = new Set<string>();
  /** Written as a block, so that whatever stands in one is an argument. */
  readonly #blocks = new Set<string>();
  readonly #keys = new Set<string>();
  /** Judged last, when it is known which providers there are and which modules have `for_each`. */
  readonly #references: Reference[] = [];
  readonly #providers = new Set<string>();
  readonly #keyed = new Set<string>();
  /** Up to 0.11 a map could be written as a block. */
  readonly #hasBlockMaps: boolean;

  constructor(analysis: Analysis) {
    const { findings, situation, providers, tool } = analysis.overview;
    const edits = [...findings.map(({ advice }) => advice), ...situation.setbacks].flatMap(({ edits = [] }) => edits);
    const pieces = [...analysis.excerpts, ...edits.map(({ place, after }) => ({ ...place, text: after }))];
    const files = analysis.reproductions.flatMap(({ files }) => files);
    const items = [
      // An excerpt or an edit may begin anywhere, so only a whole block in it is believed.
      ...pieces
        .flatMap(({ file, text }) => bodyOf(file, text))
        .filter((item) => item.is === 'block' && item.labels.length > 0 && KEYWORDS.has(item.name)),
      ...files.flatMap(({ path, text }) => bodyOf(path, text)),
    ];
    this.#hasBlockMaps = tool.version ? isOlder(tool.version, '0.12') : !items.flatMap(attributesIn).some(isModern);
    this.#body(items);
    for (const { path, text } of files)
      if (!CONFIGURATION.test(path))
        this.#expression(
          parseTemplate(text, () => ({ file: path })),
          true,
        );
    for (const { name } of providers) this.#providers.add(name);
    for (const { module, type, name } of analysis.resources.flatMap(({ address }) => parseAddress(address) ?? [])) {
      this.labels.add(name);
      this.#providers.add(providerOf(type));
      for (const step of module) if (typeof step.key === 'string') this.#keyed.add(step.name);
    }
    for (const path of findings.flatMap(({ attributes }) => attributes)) {
      this.learnPath(path);
      // Without the configuration nothing says what is a block, so an argument in one stays only as everyday words.
      if (analysis.excerpts.length === 0)
        for (const [index, step] of path.entries())
          if (typeof step === 'string' && typeof path[index - 1] === 'number' && step.split('_').every(isWording))
            this.all.add(step);
    }
    disclose(analysis, {
      ...AS_IT_IS,
      name: (name) => (this.all.add(name), name),
      path: (path, resource) => (resource && this.learnPath(path), path),
      value: (value, { resource, path }) => (resource && this.learn(value, path), value),
      code: (code, file) => (file === undefined && this.#hop(code), code),
    });
    for (const reference of this.#references) this.#reference(reference);
  }

  /** The names that also stand as keys of an object. Any string may look one of them up, so they stay there too. */
  shared(): string[] {
    return [...this.#keys].filter((key) => this.all.has(key));
  }

  #isArgument(path: Path, index: number): boolean {
    const [block, position] = [path[index - 2], path[index - 1]];
    return (
      index === 0 ||
      (typeof position === 'number' && this.#blocks.has(String(block)) && this.#isArgument(path, index - 2))
    );
  }

  #attribute(name: string): void {
    this.all.add(name);
    this.labels.delete(name);
  }

  learnPath(path: Path): void {
    for (const [index, step] of path.entries())
      if (typeof step === 'string' && ATTRIBUTE.test(step) && this.#isArgument(path, index)) this.#attribute(step);
  }

  /** From a value at a path of an instance. */
  learn(value: Value, path: Path): void {
    if (value.kind === 'sequence' && this.#blocks.has(String(path.at(-1))))
      for (const item of value.items) this.learn(item, [...path, 0]);
    if (value.kind !== 'object' || !this.#isArgument(path, path.length)) return;
    for (const [key, member] of Object.entries(value.members)) {
      if (ATTRIBUTE.test(key)) this.#attribute(key);
      if (this.#blocks.has(key)) this.learn(member, [...path, key]);
    }
  }

  #body(body: Body, depth = 0, mayBeMap = false): void {
    for (const item of body) {
      (mayBeMap ? this.#keys : this.all).add(item.name);
      if (item.is === 'attribute') {
        if (item.name === 'alias') this.all.add(literalText(item.expression) ?? '');
        this.#expression(item.expression);
        continue;
      }
      if (depth === 0 || item.name === 'dynamic' || item.name === 'provisioner')
        for (const label of item.labels) this.all.add(label);
      const [first = '', second] = item.labels;
      if (depth === 0 && second) this.#providers.add(providerOf(first));
      if (item.name === 'module' && attributeOf(item.body, 'for_each')) this.#keyed.add(first);
      this.#blocks.add(nameOf(item));
      this.#body(item.body, depth + 1, mayBeMap || (depth > 0 && this.#hasBlockMaps && item.name !== 'lifecycle'));
    }
  }

  #hop(code: string): void {
    const { body, problems } = parseFile('hop.tf')(`value = ${code}`);
    if (problems.length === 0 && body.length === 1) this.#body(body);
  }

  /** A template knows nothing but the keys that it was given. */
  #expression(top: Expression | undefined, inTemplate = false): void {
    const pending = top ? [top] : [];
    const bound = new Set<string>();
    for (const expression of pending) {
      for (const operand of operandsOf(expression)) pending.push(operand);
      if (expression.is === 'for') {
        const { keyName, valueName, collection, key, value, condition } = expression;
        for (const names of [this.all, bound]) names.add(keyName ?? valueName).add(valueName);
        pending.push(...[collection, key, value, condition].flatMap((part) => part ?? []));
      } else if (expression.is === 'call') {
        for (const part of expression.name.split('::')) this.all.add(part);
        const [fields] = expression.name === 'object' ? expression.arguments : [];
        for (const { key } of fields?.is === 'object' ? fields.entries : []) this.all.add(literalText(key) ?? '');
      } else if (expression.is === 'object') {
        for (const { key } of expression.entries) this.#keys.add(literalText(key) ?? '');
      } else if (expression.is === 'reference' && !inTemplate && !bound.has(expression.root)) {
        this.#references.push(expression);
      }
    }
  }

  #reference({ root, accesses }: Reference): void {
    const isResource = root.includes('_') && this.#providers.has(providerOf(root));
    const steps = accesses.flatMap((access) => (access.is === 'splat' ? access.each : access));
    const names = steps.flatMap((step) => (step.is === 'attribute' ? step.name : []));
    const count = isResource ? 2 : (NAMES_AFTER.get(root) ?? 0);
    // Unlike a resource's, a module's instance can be picked as if it were an attribute: `module.site.north.url`.
    if (root === 'module' && this.#keyed.has(names[0] ?? '') && accesses[1]?.is === 'attribute') names.splice(1, 1);
    if (isResource) this.all.add(root);
    for (const name of names.slice(0, count)) this.all.add(name);
  }
}
