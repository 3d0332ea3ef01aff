import { parseProvider, type Provider, type Tool } from '../../model/tool.ts';

const VERSION = String.raw`(\d+\.\d+\.\d+(?:-\w+)?)`;
const TOOL = new RegExp(`^(Terraform|OpenTofu) v${VERSION}$`);
const PROVIDERS = [
  // `terraform version`
  String.raw`^\+ provider[. ](\S+) v${VERSION}`,
  // `terraform init`, from 0.13 and before it
  String.raw`^- (?:Install(?:ed|ing)|Using(?: previously-installed)?) (\S+/\S+) v${VERSION}`,
  String.raw`^- Downloading plugin for provider "([\w-]+)" \(${VERSION}\)`,
  String.raw`^- Downloading plugin for provider "[\w-]+" \((\S+)\) ${VERSION}`,
].map((source) => new RegExp(source));

export const nameOfTool = (text: string): Tool['name'] =>
  /opentofu/i.test(text) ? 'tofu' : /terraform/i.test(text) ? 'terraform' : undefined;

export function readToolVersion(head: string): Tool | undefined {
  const [, name, version] = TOOL.exec(head) ?? [];
  return name ? { name: nameOfTool(name), version } : undefined;
}

export function readProviderVersion(head: string): Provider | undefined {
  for (const pattern of PROVIDERS) {
    const [, source, version] = pattern.exec(head) ?? [];
    if (source) return { ...parseProvider(source), version };
  }
  return undefined;
}

/** By what Terragrunt prints or is asked; a mere mention of it in prose says nothing. */
export const ranTerragrunt = (text: string): boolean =>
  /\.terragrunt-cache|[$>] terragrunt |\[terragrunt\]|STD(?:OUT|ERR) .{0,200}(?:tofu|terraform): /.test(text);
