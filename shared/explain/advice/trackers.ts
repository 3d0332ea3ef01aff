import { isPublicHost, type Provider, type Tool } from '../../model/tool.ts';

/** Providers that HashiCorp published before addresses had a namespace. */
const HASHICORP =
  /^(aws|azurerm|azuread|google(-beta)?|kubernetes|helm|vault|consul|nomad|archive|dns|external|http|local|null|random|template|time|tls)$/;

export const coreTracker = (tool: Tool) => (tool.name === 'tofu' ? 'opentofu/opentofu' : 'hashicorp/terraform');

/** The two public registries require a GitHub repository of this name. A private one says nothing about a tracker. */
export function trackerOf(
  { name, host, namespace = HASHICORP.test(name) ? 'hashicorp' : undefined }: Provider,
  tool: Tool,
): string | undefined {
  if (namespace === 'builtin' || name === 'terraform') return coreTracker(tool);
  return namespace && isPublicHost(host) ? `${namespace}/terraform-provider-${name.replace(/-beta$/, '')}` : undefined;
}
