import { formatAddress, parseAddress, type Address } from '../../model/address.ts';
import { STRING_PATTERN } from '../go/string.ts';

/** Letters are given as ranges, because a pattern with Unicode classes takes milliseconds to compile and this is in many. */
const STEP = String.raw`[\w\xc0-\u1fff\u3040-\ud7ff-]+(?:\[(?:\d+|${STRING_PATTERN})\])?`;

/** The source of a regular expression for what may be an address of any era. It captures nothing. */
export const ANY_ADDRESS = String.raw`${STEP}(?:\.${STEP})+`;

const PLAIN_NAME = String.raw`[A-Za-z_][\w-]*(?:\[(?:\d+|"[\w .:/@-]*")\])?`;
/** Nearly every address is already spelled as it would be written, and a large plan has thousands. */
const PLAIN = new RegExp(String.raw`^(?:module\.${PLAIN_NAME}\.)*(?:data\.)?(?!module\.|data\.)\w+\.${PLAIN_NAME}$`);

/** Up to 0.9 `module.` is written once however deep the module, and the index follows a dot. */
const LEGACY =
  /^(?:module\.((?:[\w-]+\.)+?))?(data\.)?([\w-]+)\.((?!\d+\b)[\w-]+)(?:\.(\d+)|\[(\d+)\])?(?:\.(?:deposed|tainted|primary)(?:\.\d+)?)?$/;
/** In the place of a type, these show a module's address or one that is cut short. */
const KEYWORD = /^(?:module|data)$/;
const LONGEST = 2000;

/** The modern spelling of an address of any era; undefined for other text, such as `<redacted>`. */
export function readAddress(text: string): Address | undefined {
  if (text.length > LONGEST) return undefined;
  if (PLAIN.test(text)) return text;
  const modern = /\.(?:\d+|deposed)$/.test(text) ? undefined : parseAddress(text);
  if (modern) return KEYWORD.test(modern.type) ? undefined : formatAddress(modern);

  const [, modules = '', data, type, name, dotted, bracketed] = LEGACY.exec(text) ?? [];
  if (!type || !name || KEYWORD.test(type)) return undefined;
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
