import type { Classified, Name } from './strings.ts';

/**
 * An instance in the modern spelling, as `formatAddress` writes it: `module.a["k"].data.aws_x.y[0]`.
 * Without its key it names a block, and a module call is a block of the type `module`.
 */
export type Address = Classified<'address'>;
export type InstanceKey = string | number;

export interface ModuleStep {
  name: Name;
  key?: InstanceKey;
}

export interface AddressParts {
  module: ModuleStep[];
  mode: 'managed' | 'data' | 'ephemeral';
  type: string;
  name: string;
  key?: InstanceKey;
}

const NAME = String.raw`[\p{L}\p{N}_-]+`;
const KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;

/** The source of a regular expression, for the `u` flag, that finds an address in text. It captures nothing. */
export const ADDRESS_PATTERN = String.raw`(?:module\.${NAME}(?:${KEY})?\.)*(?:data\.|ephemeral\.)?${NAME}\.${NAME}(?:${KEY})?`;

const MODULE_STEP = new RegExp(String.raw`^module\.(${NAME})(${KEY})?\.`, 'u');
const RESOURCE = new RegExp(String.raw`^(?:(data|ephemeral)\.)?(${NAME})\.(${NAME})(${KEY})?$`, 'u');

/** As Terraform prints it, which doubles the sign of what would start a template. */
export const formatKey = (key?: InstanceKey): string =>
  key === undefined ? '' : `[${JSON.stringify(key).replace(/[$%](?=\{)/g, '$&$&')}]`;

/** Empty for the root module. */
export const formatModule = (module: readonly ModuleStep[]): string =>
  module.map(({ name, key }) => `module.${name}${formatKey(key)}`).join('.');

export function formatAddress({ module, mode, type, name, key }: AddressParts): Address {
  const prefix = module.length > 0 ? `${formatModule(module)}.` : '';
  return `${prefix}${mode === 'managed' ? '' : `${mode}.`}${type}.${name}${formatKey(key)}`;
}

const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

function parseKey(text?: string): InstanceKey | undefined {
  if (text === undefined) return undefined;
  if (text[1] !== '"') return Number(text.slice(1, -1));
  return text
    .slice(2, -2)
    .replace(/([$%])\1(?=\{)/g, '$1')
    .replace(/\\(?:u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/g, (_, short, long, plain) =>
      plain ? (CONTROLS[plain] ?? plain) : String.fromCodePoint(parseInt(short ?? long, 16)),
    );
}

export function parseAddress(text: string): AddressParts | undefined {
  const module: ModuleStep[] = [];
  let rest = text;
  for (let step; (step = MODULE_STEP.exec(rest)); rest = rest.slice(step[0].length))
    module.push({ name: step[1] ?? '', key: parseKey(step[2]) });
  const [, mode = 'managed', type, name, key] = RESOURCE.exec(rest) ?? [];
  if (type === undefined || name === undefined) return undefined;
  return { module, mode: mode as AddressParts['mode'], type, name, key: parseKey(key) };
}

const KEYS = new RegExp(KEY, 'g');
const LAST_KEY = new RegExp(`${KEY}$`);

/** The resource that an instance belongs to: the address without its own key. */
export const resourceOf = (address: Address): string => address.replace(LAST_KEY, '');

/** The block that declares an instance: the address without any key, as a state's `dependencies` spell it. */
export const blockOf = (address: Address): string => address.replace(KEYS, '');

/** The module instance that an address lies in; empty for the root. */
export const moduleOf = (address: Address): string => formatModule(parseAddress(address)?.module ?? []);

export const typeOf = (address: Address): string => blockOf(address).split('.').at(-2) ?? '';
export const isData = (address: Address): boolean =>
  address.includes('data.') && parseAddress(address)?.mode === 'data';

/** Addresses have one spelling, so their groups are prefixes: much quicker to find than by parsing. */
const MODULE_PREFIX = /module\.[^.[]+(\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\./y;

/** The groups around an instance, outermost first: each module call and its instance, then its `count` or `for_each`. */
export function groupsOf(address: Address): string[] {
  const groups: string[] = [];
  MODULE_PREFIX.lastIndex = 0;
  for (let step; (step = MODULE_PREFIX.exec(address));) {
    const end = MODULE_PREFIX.lastIndex - 1;
    if (step[1]) groups.push(address.slice(0, end - step[1].length));
    groups.push(address.slice(0, end));
  }
  return address.endsWith(']') ? [...groups, resourceOf(address)] : groups;
}
