import { ADDRESS_PATTERN, formatAddress, parseAddress, type Address } from '../../model/address.ts';

/** The source of a regular expression, for the `u` flag, for an address of any era. It captures nothing. */
export const ANY_ADDRESS = String.raw`${ADDRESS_PATTERN}(?:\.[\w-]+){0,20}(?:\[\d+\])?`;

/** Up to 0.9 `module.` is written once however deep the module, and the index follows a dot. */
const LEGACY =
  /^(?:module\.((?:[\w-]+\.)+?))?(data\.)?([\w-]+)\.((?!\d+\b)[\w-]+)(?:\.(\d+)|\[(\d+)\])?(?:\.(?:deposed|tainted|primary)(?:\.\d+)?)?$/;
const LONGEST = 2000;

/** The modern spelling of an address of any era; undefined for other text, such as `<redacted>`. */
export function readAddress(text: string): Address | undefined {
  if (text.length > LONGEST) return undefined;
  const modern = /\.(?:\d+|deposed)$/.test(text) ? undefined : parseAddress(text);
  if (modern) return modern.type === 'module' ? undefined : formatAddress(modern);

  const [, modules = '', data, type, name, dotted, bracketed] = LEGACY.exec(text) ?? [];
  if (!type || !name || type === 'module') return undefined;
  const index = dotted ?? bracketed;
  return formatAddress({
    module: modules
      .split('.')
      .filter((step) => step !== '' && step !== 'module')
      .map((step) => ({ name: step })),
    mode: data ? 'data' : 'managed',
    type,
    name,
    key: index === undefined ? undefined : Number(index),
  });
}
