import { parseProvider, type Provider } from '../../model/tool.ts';
import { detached, fieldOf, type Entry } from './entry.ts';

const STARTING = /^(?:provider: |plugin: )?starting plugin/;
/** From 0.13 a plugin is installed under HOST/NAMESPACE/NAME/VERSION/PLATFORM. */
const INSTALLED =
  /(?:([^\s/]{1,200}\/[\w-]{1,99}\/[\w-]{1,99})\/\d[^\s/]{0,50}\/\w{1,30}\/)?terraform-provider-([\w.+-]+)$/;

/** Learns providers and their versions from the names of their plugins, such as `aws_v2.70.0_x4`. */
export class LoggedProviders {
  readonly #plugins = new Set<string>();
  readonly #byName = new Map<string, Provider>();

  take(entry: Entry): void {
    if (entry.plugin && !this.#plugins.has(entry.plugin)) this.#add(detached(entry.plugin));
    if (entry.level !== 'debug' || !STARTING.test(entry.text)) return;
    const path = (fieldOf(entry, 'path') ?? '').slice(-1000).replace(/\\+/g, '/');
    const [, source, plugin] = INSTALLED.exec(detached(path)) ?? [];
    if (plugin) this.#add(plugin, source);
  }

  all(): Provider[] {
    return [...this.#byName.values()];
  }

  #add(plugin: string, source?: string): void {
    this.#plugins.add(plugin);
    const [name = '', version] = plugin.replace(/^terraform-provider-|(_x\d)?(\.exe)?$/g, '').split(/_v(?=\d)/);
    const known = this.#byName.get(name);
    const installed = source ? parseProvider(source) : known;
    this.#byName.set(name, { ...installed, name, version: version ?? known?.version });
  }
}
