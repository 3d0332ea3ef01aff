// Who and what a file speaks of, in one spelling.
import { formatAddress, formatKey, parseAddress, type Address } from '../model/address.ts';
import { memoize } from '../model/collections.ts';
import { LIMITS, Refusal } from '../model/limits.ts';
import { isOlder, parseProvider, type Provider, type Tool } from '../model/tool.ts';
import { asKey, asString, type Json } from './loose.ts';

/** Terraform and `formatAddress` escape keys differently. */
export function normalAddress(text: string): Address {
  const parts = /[\\{]/.test(text) && parseAddress(text);
  return parts ? formatAddress(parts) : text;
}

/** From a `mode`, `type` and `name`, as states and plans record them. */
export function addressOf(module: unknown, { mode, type, name }: Json, key: unknown): Address {
  const steps = [module, mode !== 'managed' && mode, type, name].filter(asString);
  return normalAddress(steps.join('.') + formatKey(asKey(key)));
}

/** Thousands of instances share a few providers. */
export const providerCache = (): ((spelling: unknown) => Provider | undefined) =>
  memoize((spelling) => (typeof spelling === 'string' && spelling ? parseProvider(spelling) : undefined));

/** Both tools write their version under Terraform's name, so only the providers' registry tells them apart. */
export function toolOf(version: string | undefined, users: { provider?: Provider }[]): Tool {
  if (users.some(({ provider }) => provider?.host?.includes('opentofu'))) return { name: 'tofu', version };
  const isTerraforms = users.some(({ provider }) => provider?.host?.startsWith('registry.terraform'));
  return isTerraforms || isOlder(version, '1.6') ? { name: 'terraform', version } : { version };
}

export function checkInstances(count: number): void {
  if (count > LIMITS.instances) throw new Refusal(`it holds more than the limit of ${LIMITS.instances} instances`);
}
