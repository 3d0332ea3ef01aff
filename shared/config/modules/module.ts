import { asAttribute, blocksOf, nameOf, settingOf, type Attribute, type Block, type Body } from '../syntax/tree.ts';
import { baseOf, type Files } from './files.ts';

/** The declarations of one directory, after overrides. */
export interface Module {
  directory: string;
  /** By the address inside the module: `aws_x.y` or `data.aws_x.y`. */
  resources: Map<string, Block>;
  variables: Map<string, Block>;
  outputs: Map<string, Block>;
  calls: Map<string, Block>;
  /** By `aws` or `aws.west`. */
  providers: Map<string, Block>;
  locals: Map<string, Attribute>;
  /** The `moved` and `import` blocks. */
  adoptions: Block[];
  /** The contents of all `terraform` blocks. */
  settings: Body;
}

const OVERRIDE = /(?:^|_)override\.(?:tf|tofu)(?:\.json)?$/;

export const resourceName = ({ name, labels }: Block): string =>
  [...(name === 'resource' ? [] : [name]), ...labels].join('.');

export const providerName = ({ labels, body }: Block): string =>
  [...labels, settingOf(body, 'alias') ?? []].flat().join('.');

const LABELS_IN_ADDRESS = new Map(Object.entries({ resource: 2, data: 2, ephemeral: 2, module: 1 }));

function isAddressable({ name, labels }: Block): boolean {
  const count = LABELS_IN_ADDRESS.get(name);
  return !count || (labels.length === count && labels.every((label) => /^[\p{L}\p{N}_-]+$/u.test(label)));
}

export function readModule(files: Files, directory: string): Module {
  const module: Module = {
    directory,
    resources: new Map(),
    variables: new Map(),
    outputs: new Map(),
    calls: new Map(),
    providers: new Map(),
    locals: new Map(),
    adoptions: [],
    settings: [],
  };
  const paths = files.configurationIn(directory);
  for (const overriding of [false, true]) {
    for (const path of paths.filter((path) => OVERRIDE.test(baseOf(path)) === overriding)) {
      for (const block of files.parse(path).filter((item) => item.is === 'block')) {
        if (isAddressable(block)) declare(module, block, overriding);
        else files.report(block.place, `this ${block.name} block has no valid name, so it was left out`);
      }
    }
  }
  return module;
}

function declare(module: Module, block: Block, overriding: boolean): void {
  const put = (table: Map<string, Block>, name: string) => {
    const base = overriding ? table.get(name) : undefined;
    table.set(name, base ? { ...base, body: overridden(base.body, block.body) } : block);
  };
  const name = block.labels.join('.');
  switch (block.name) {
    case 'resource':
    case 'data':
    case 'ephemeral':
      return put(module.resources, resourceName(block));
    case 'variable':
      return put(module.variables, name);
    case 'output':
      return put(module.outputs, name);
    case 'module':
      return put(module.calls, name);
    case 'provider':
      return put(module.providers, providerName(block));
    case 'locals':
      return block.body.forEach((item) => module.locals.set(item.name, asAttribute(item)));
    case 'moved':
    case 'import':
      return void module.adoptions.push(block);
    case 'terraform':
      return block.body.forEach((item) => module.settings.push(item));
    case 'check':
      return blocksOf(block.body, 'data').forEach((data) => declare(module, data, overriding));
  }
}

/** An override replaces all that has its name, but merges into `lifecycle`. */
function overridden(base: Body, override: Body): Body {
  const replaced = new Set(override.map(nameOf));
  const lifecycle = blocksOf(base, 'lifecycle').flatMap(({ body }) => body);
  return [
    ...base.filter((item) => !replaced.has(nameOf(item))),
    ...override.map((item) =>
      item.is === 'block' && item.name === 'lifecycle' ? { ...item, body: overridden(lifecycle, item.body) } : item,
    ),
  ];
}
