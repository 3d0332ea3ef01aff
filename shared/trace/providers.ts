import { typeOf, type Address } from '../model/address.ts';
import type { Provider } from '../model/tool.ts';
import type { Scene } from './scene.ts';

/** An instance's provider, with all that the run and the configuration know of it. */
export function providerOf({ run, configuration }: Scene, resource: Address): Provider {
  const own = run.instances.get(resource)?.provider ?? configuration.declaration(resource)?.provider;
  const name = own?.name ?? typeOf(resource).replace(/_.*/, '');
  const known = [own, ...run.providers, ...configuration.providers].filter((provider) => provider?.name === name);
  const first = <Key extends keyof Provider>(key: Key) => known.find((provider) => provider?.[key])?.[key];
  return { name, namespace: first('namespace'), host: first('host'), version: first('version') };
}
