import type { File, Foreign, Name, Version } from './strings.ts';

export interface Tool {
  /** Absent where the evidence gives a version alone. */
  name?: 'terraform' | 'tofu';
  version?: Version;
  /** It was run through Terragrunt. */
  terragrunt?: boolean;
  /** The way to the root module or unit that it ran in, where that is not what the user opened. */
  directory?: File;
}

export interface Provider {
  /** `aws` */
  name: Name;
  /** `hashicorp`; 0.12 and older record none. */
  namespace?: Name;
  host?: Foreign;
  version?: Version;
}

/** Reads any spelling: `provider.aws.west`, `module.m.provider["HOST/hashicorp/aws"]`, `HOST/-/aws`, `aws`. */
export function parseProvider(text: string): Provider {
  const source = /provider\[\\?"([^"\\]+)/.exec(text)?.[1] ?? text.replace(/^(.*\.)?provider\./, '');
  const [name = '', namespace, host] = source.split('/').reverse();
  return { name: name.replace(/\..*/, ''), namespace: namespace === '-' ? undefined : namespace, host };
}

/** Terraform's and OpenTofu's own. Up to 0.12 there was no other. */
export const isPublicHost = (host?: string): boolean =>
  host === undefined || /^(?:(?:registry\.)?terraform\.io|registry\.opentofu\.org)$/.test(host);

export const formatProvider = ({ name, namespace, version }: Provider): string =>
  `${namespace ? `${namespace}/` : ''}${name}${version ? ` ${version}` : ''}`;

export const toolName = ({ name }: Tool) =>
  name === undefined ? 'Terraform or OpenTofu' : name === 'tofu' ? 'OpenTofu' : 'Terraform';

export const formatTool = ({ name, version }: Tool): string => `${toolName({ name })}${version ? ` ${version}` : ''}`;

/** The word that the user types. */
export const commandOf = (tool: Tool) => (tool.terragrunt ? 'terragrunt' : (tool.name ?? 'terraform'));

/** False when the version is not recorded. */
export function isOlder(version: string | undefined, than: string): boolean {
  const parts = version?.split('.').map((part) => parseInt(part));
  const gaps = than.split('.').map((part, i) => (parts?.[i] ?? 0) - Number(part));
  return parts !== undefined && (gaps.find((gap) => gap !== 0) ?? 0) < 0;
}
