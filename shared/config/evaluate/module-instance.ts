import {
  formatKey,
  formatModule,
  parseAddress,
  resourceOf,
  type Address,
  type ModuleStep,
} from '../../model/address.ts';
import { memoizeWeakly } from '../../model/collections.ts';
import { UNRECORDED_WORKSPACE } from '../../model/run.ts';
import { string } from '../../model/value.ts';
import { lineage, type ModuleNode } from '../modules/call-tree.ts';
import { relativePath } from '../modules/files.ts';
import {
  asAttribute,
  attributeOf,
  literalText,
  settingOf,
  type Access,
  type Attribute,
  type Block,
  type Reference,
} from '../syntax/tree.ts';
import { traverse } from './access.ts';
import { guarded, impure, passed, withMark } from './annotated.ts';
import { lazy, lazyObject, type Lazy } from './collection.ts';
import { convert } from './convert.ts';
import { evaluate } from './expression.ts';
import { constant, NOT_RECORDED, Recorded } from './leaves.ts';
import { asStoredByLegacy } from './legacy.ts';
import { Named } from './named.ts';
import { instanceNames, repeat, select, type Key, type Repetition } from './repetition.ts';
import { freshBudget, type Scope, type Setting } from './scope.ts';
import type { Term } from './term.ts';
import { readType } from './types.ts';

const nameIn = (access?: Access): string | undefined =>
  access?.is === 'attribute' ? access.name : access?.is === 'index' ? literalText(access.key) : undefined;

const settingIn = (block: Block | undefined, name: string): Attribute | undefined => {
  const item = block?.body.findLast((item) => item.name === name);
  return item && asAttribute(item);
};

const NOT_EVALUATED: Repetition = { instances: new Map(), evaluated: false, term: NOT_RECORDED };

/** The same instance of a module in another evaluation, with the instances that are read otherwise there. */
export interface Twin {
  module: ModuleInstance;
  differing: readonly Address[];
}

const readBy = memoizeWeakly((term: Term) => new Set(term.sources().map(({ resource }) => resource)));

/** One instance of a module, which remembers the named values that have been evaluated in it. */
export class ModuleInstance {
  /** What the addresses inside it start with: `module.a["k"].`. */
  readonly prefix: string;
  private readonly steps: readonly ModuleStep[];
  private readonly values = new Map<string, Lazy>();
  private readonly repetitions = new Map<string, Repetition>();
  private readonly children = new Map<string, ModuleInstance>();

  constructor(
    readonly node: ModuleNode,
    private readonly setting: Setting,
    readonly parent?: ModuleInstance,
    private readonly key?: Key,
    private readonly twin?: Twin,
  ) {
    this.steps = parent ? [...parent.steps, { name: node.caller?.name ?? '', key }] : [];
    this.prefix = parent ? `${formatModule(this.steps)}.` : '';
  }

  child(name: string, key: Key): ModuleInstance | undefined {
    const node = this.node.children.get(name);
    if (!node) return undefined;
    const module = this.twin?.module.child(name, key);
    const twin = module && this.twin && { ...this.twin, module };
    const child = this.children.get(name + formatKey(key)) ?? new ModuleInstance(node, this.setting, this, key, twin);
    this.children.set(name + formatKey(key), child);
    return child;
  }

  /** For one expression; with `bound`, for one inside a repeated block. */
  scope(bound: Scope['bound'] = new Map()): Scope {
    return {
      setting: this.setting,
      resolve: (reference, scope) => this.resolve(reference, scope),
      bound,
      budget: freshBudget(),
    };
  }

  resourceRepetition(name: string): Repetition {
    return this.repetition(name, this.node.module.resources.get(name), () =>
      this.setting.world
        .instancesOf(this.node.prefix + name)
        .filter((address) => resourceOf(address) === this.prefix + name)
        .map((address) => parseAddress(address)?.key),
    );
  }

  callRepetition(name: string): Repetition {
    return this.repetition(`module.${name}`, this.node.module.calls.get(name), () => {
      const [below, depth] = [`${this.node.prefix}module.${name}.`, lineage(this.node).length - 1];
      const addresses = [...this.setting.program.tree.nodes.values()]
        .filter(({ prefix }) => prefix.startsWith(below))
        .flatMap(({ prefix, module }) =>
          [...module.resources.keys()].flatMap((block) => this.setting.world.instancesOf(prefix + block)),
        );
      return addresses
        .filter((address) => address.startsWith(this.prefix))
        .map((address) => parseAddress(address)?.module[depth]?.key);
    });
  }

  private repetition(name: string, block: Block | undefined, recorded: () => Key[]): Repetition {
    const known = this.repetitions.get(name);
    if (known) return known;
    const theirs = this.twin?.module.repetition(name, block, recorded);
    if (theirs && !this.twin?.differing.some((address) => readBy(theirs.term).has(address))) {
      this.repetitions.set(name, theirs);
      return theirs;
    }
    // What a `count` that refers to its own block finds.
    this.repetitions.set(name, NOT_EVALUATED);
    const repetition = repeat(block, this.scope(), recorded);
    this.repetitions.set(name, repetition);
    return repetition;
  }

  private resolve({ root, accesses, place }: Reference, scope: Scope): Term {
    const [name, rest] = [nameIn(accesses[0]), accesses.slice(1)];
    if (name === undefined) return NOT_RECORDED;
    switch (root) {
      case 'var':
        return traverse(
          this.remembered(`var.${name}`, () => this.variable(name)),
          rest,
          scope,
        );
      case 'local':
        return traverse(
          this.remembered(`local.${name}`, () => this.named('local', name, this.node.module.locals.get(name))),
          rest,
          scope,
        );
      case 'module':
        return select(
          this.callRepetition(name),
          (key) => this.child(name, key)?.outputs() ?? NOT_RECORDED,
          rest,
          scope,
        );
      case 'path':
        return name === 'cwd' ? impure(NOT_RECORDED, { name: 'path.cwd', arguments: [], place }) : this.path(name);
      case 'terraform':
      case 'tofu':
        return (name === 'workspace' || name === 'env') && this.setting.world.workspace !== UNRECORDED_WORKSPACE
          ? constant(string(this.setting.world.workspace))
          : NOT_RECORDED;
      case 'self':
      case 'count':
      case 'each':
        return NOT_RECORDED;
      case 'resource':
        return this.resolve({ is: 'reference', root: name, accesses: rest, place }, scope);
      case 'data':
      case 'ephemeral':
        return this.resolve({ is: 'reference', root: `${root}.${name}`, accesses: rest, place }, scope);
    }
    // The protocol has no way for a provider to promise this, but the built-in one needs no protocol.
    const notNull = this.setting.refines && root === 'terraform_data' ? 'id' : undefined;
    const read = (key: Key) => {
      const resource = `${this.prefix}${root}.${name}${formatKey(key)}`;
      return new Recorded(this.setting.world.read(resource), { resource, path: [], place }, notNull);
    };
    return select(this.resourceRepetition(`${root}.${name}`), read, rest, scope);
  }

  private remembered(name: string, evaluation: Lazy): Term {
    const value = this.values.get(name) ?? lazy(evaluation);
    this.values.set(name, value);
    return value();
  }

  private named(is: 'local' | 'var' | 'output', name: string, attribute?: Attribute, scope = this.scope()): Term {
    if (!attribute) return NOT_RECORDED;
    const expression = this.setting.legacy ? asStoredByLegacy(attribute.expression) : attribute.expression;
    const term = lazy(() => evaluate(expression, scope))();
    const hop = { is, module: this.steps, name, place: attribute.place, expression: attribute.text };
    return this.setting.world.keepsNames ? new Named(term, hop) : passed(term, hop);
  }

  private path(name: string): Term {
    const root = this.setting.program.tree.root.module.directory;
    return constant(string(name === 'module' ? relativePath(root, this.node.module.directory) : '.'));
  }

  private outputs(): Term {
    const output = (name: string, block: Block) =>
      this.markedAs(block, this.named('output', name, settingIn(block, 'value')));
    const { outputs } = this.node.module;
    return this.remembered('outputs', () =>
      lazyObject([...outputs].map(([name, block]) => [name, () => output(name, block)])),
    );
  }

  private variable(name: string): Term {
    const block = this.node.module.variables.get(name);
    const fallback = () => this.named('var', name, settingIn(block, 'default'));
    let term = this.given(name) ?? fallback();
    if (term.head.kind === 'null' && block && settingOf(block.body, 'nullable') === 'false')
      term = guarded(fallback(), [term]);
    if (this.setting.legacy) return term;
    const type = readType(block && attributeOf(block.body, 'type')?.expression);
    return this.markedAs(
      block,
      convert(term, type, (expression) => evaluate(expression, this.scope())),
    );
  }

  private markedAs(block: Block | undefined, term: Term): Term {
    if (!block || settingOf(block.body, 'sensitive') !== 'true') return term;
    const is = block.name === 'output' ? 'output' : 'var';
    return withMark(term, true, { is, module: this.steps, name: block.labels[0] ?? '', place: block.place });
  }

  private given(name: string): Term | undefined {
    const { parent, node, setting } = this;
    if (parent && node.caller) {
      const { call, name: callName } = node.caller;
      const argument = settingIn(call, name);
      return (
        argument &&
        this.named(
          'var',
          name,
          argument,
          parent.scope(instanceNames(this.key, () => parent.callRepetition(callName), setting.world)),
        )
      );
    }
    const [recorded, assigned] = [setting.world.variables.get(name), setting.program.assigned.get(name)];
    if (!recorded) return assigned && this.named('var', name, assigned);
    if (!setting.world.keepsNames) return constant(recorded);
    const block = node.module.variables.get(name);
    const { place } = assigned ?? settingIn(block, 'default') ?? block ?? {};
    return new Named(constant(recorded), { is: 'var', module: [], name, place });
  }
}
