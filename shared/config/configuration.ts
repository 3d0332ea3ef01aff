import type { Address, InstanceKey } from '../model/address.ts';
import type { Path } from '../model/path.ts';
import type { Place } from '../model/place.ts';
import type { Provider } from '../model/tool.ts';
import type { Vertex } from './dependencies.ts';
import type { Evaluator, World } from './evaluator.ts';

export interface Argument {
  place: Place;
  /** The source text of the expression, or of the blocks of that type. */
  text: string;
}

export interface Trigger {
  block: string;
  /** Absent for all instances; `own` where it is computed from `count.index` or `each.key`. */
  key?: { is: InstanceKey } | 'own';
  path: Path;
}

/** A `resource` or `data` block, after overrides. */
export interface Declaration {
  /** See `blockOf`. */
  block: string;
  place: Place;
  lastLine: number;
  provider: Provider;
  /** Arguments and nested block types; no meta-arguments. */
  arguments: Map<string, Argument>;
  ignoreChanges: Path[] | 'all';
  /** Blocks or modules, absolute, from its own `depends_on` and those of the module calls above it. */
  dependsOn: string[];
  /** Of its own `depends_on`. */
  dependsOnPlace?: Place;
  /** Blocks, absolute, from `replace_triggered_by`. */
  replaceTriggeredBy: string[];
  /** The same entries, with the instance and the attribute that each selects. */
  triggers: Trigger[];
  provisioners: Argument[];
}

/** A `module` block on the way to some argument. */
export interface Call {
  /** Without keys. */
  module: string;
  place: Place;
  /** Those of its arguments that the argument reads. */
  inputs: { name: string; place: Place }[];
  /** The module's variables that the argument reads, whether the call sets them or not. */
  variables: string[];
  dependsOn?: Place;
}

/** A root module with all that it calls. */
export interface Configuration {
  /** The root module's directory; empty for the one that was opened. */
  root: string;
  /** The texts that it was loaded from, variable files included. */
  texts: ReadonlyMap<string, string>;
  /** Each costs one block at most. */
  problems: { file: string; message: string }[];
  /** Module calls whose source is not on disk. */
  missingModules: string[];
  /** From `required_providers` and the lock file. */
  providers: Provider[];
  /** The type of the configured backend. */
  backend?: string;
  /** For a Terragrunt unit: where it sets its inputs. */
  unitInputs?: Place;
  /** The calls that lead to a block or a module, the innermost first. */
  callsTo(block: string, argument?: string): Call[];
  /** Where the `provider` block that serves a block sets something. */
  providerSetting(block: string, name: string): Place | undefined;
  declarations(): Declaration[];
  declaration(instance: Address): Declaration | undefined;
  /**
   * The attributes that an argument may read directly, through locals and modules, found without evaluating.
   * It errs towards too many, and spares evaluating arguments that cannot matter. Reader and source share their
   * first `within` module instances.
   */
  mayRead(block: string, argument: string): { block: string; attribute?: string; within: number }[];
  /** Whether a `moved` or `import` block may give a block an object that the state does not have there. */
  mayAdopt(block: string): boolean;
  /** What waits for what, by name. */
  vertices(): ReadonlyMap<string, Vertex>;
  evaluator(world: World): Evaluator;
}
