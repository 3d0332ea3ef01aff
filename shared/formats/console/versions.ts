import { parseProvider, type Provider, type Tool } from '../../model/tool.ts';

const VERSION = String.raw`(\d+\.\d+\.\d+(?:-\w+)?)`;
const TOOL = new RegExp(`^(Terraform|OpenTofu) v${VERSION}$`);
const PROVIDERS = [
  // `terraform version`
  String.raw`^[+*•] provider[. ](\S+) v${VERSION}`,
  // `terraform init`, from 0.13 and before it
  String.raw`^- (?:Install(?:ed|ing)|Using(?: previously-installed)?) (\S+) v${VERSION}`,
  String.raw`^- Downloading plugin for provider "([\w-]+)" \(${VERSION}\)`,
  String.raw`^- Downloading plugin for provider "[\w-]+" \((\S+)\) ${VERSION}`,
].map((source) => new RegExp(source));

export const nameOfTool = (text: string): Tool['name'] =>
  /tofu/i.test(text) ? 'tofu' : /terraform/i.test(text) ? 'terraform' : undefined;

export const isToolVersion = (head: string): boolean => TOOL.test(head);
export const isVersion = (head: string): boolean => [TOOL, ...PROVIDERS].some((pattern) => pattern.test(head));

/** By what Terragrunt prints or is asked; a mere mention of it in prose says nothing. */
export const ranTerragrunt = (text: string): boolean =>
  /\.terragrunt-cache|[ "]tf-path(?:=|":)|[$>] terragrunt |\[terragrunt\]|STD(?:OUT|ERR) .{0,200}(?:tofu|terraform): /.test(
    text,
  );

/** What a text has said so far of the tool and the providers. */
export class Versions {
  tool?: Tool;
  private readonly named = new Map<string, Provider>();
  private listed?: Provider[];

  get providers(): Provider[] | undefined {
    return this.named.size > 0 ? (this.listed ??= [...this.named.values()]) : undefined;
  }

  /** Takes the tool's name from words that hold it. */
  name(words: string): void {
    const name = nameOfTool(words);
    if (name) this.tool = { ...this.tool, name };
  }

  read(head: string): void {
    const [, tool, version] = TOOL.exec(head) ?? [];
    if (tool) this.tool = { name: nameOfTool(tool), version };
    for (const pattern of PROVIDERS) {
      const [, source, version] = pattern.exec(head) ?? [];
      if (!source) continue;
      this.named.set(source, { ...parseProvider(source), version });
      this.listed = undefined;
    }
  }
}
