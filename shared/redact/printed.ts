// For a job's log, its summary and its annotations: all who see those have seen Terraform's output, and nothing else.
import { memoize } from '../model/collections.ts';
import type { Step } from '../model/path.ts';
import type { Name } from '../model/strings.ts';
import { children, isPrimitive, object, string, type Value } from '../model/value.ts';
import { PLACEHOLDER } from './placeholder.ts';
import { AS_IT_IS, type Policy } from './policy.ts';

/** What differs between a value and its print: quotes, escapes, wrapping, the frame of an error, and punctuation. */
const BETWEEN_WORDS = /(?:\\[nrt]|[\s"'`,;:=()[\]{}\\│╷╵])+/;
const PLACEHOLDERS = new RegExp(PLACEHOLDER);
/** Terraform has these in mind even where it does not print them. */
const UNSAID = 'default registry.terraform.io registry.opentofu.org';
/** References, calls and blocks, with no string, number, heredoc or comment among them. */
const WITHOUT_LITERALS = /^(?:[A-Za-z_][\w-]*(?![\w-])|\[\d+\]|[\s.,=()[\]{}*?:!&|>])*$/;
const SOURCE_FILE = /\.(tf|tofu|hcl|tfvars)(\.json)?$|^\([a-z ]+\)$/;

const wordsOf = (text: string) => text.split(BETWEEN_WORDS).filter(Boolean);

/**
 * Hides whatever `output`, without its colours, does not hold word for word. Equal values get equal numbers.
 * It knows no secrets, so it is for what has been masked.
 */
export function printedIn(output: string, names: ReadonlySet<Name> = new Set()): Policy {
  const words = wordsOf(`${output} ${UNSAID}`);
  const [vocabulary, phrases] = [new Set(words), ` ${words.join(' ')} `];
  const holds = (wanted: string[]) =>
    wanted.every((word) => vocabulary.has(word)) && (wanted.length < 2 || phrases.includes(` ${wanted.join(' ')} `));
  const isPrinted = memoize((text: string) => text.split(PLACEHOLDERS).map(wordsOf).every(holds));

  let hidden = 0;
  const hide = memoize<string, string>(() => `(not printed ${++hidden})`);
  const whole = (text: string) => (isPrinted(text) ? text : hide(text));
  const byLine = (text: string) => text.split('\n').map(whole).join('\n');
  const step = (key: Step) => (typeof key === 'number' || names.has(key) ? key : whole(key));

  function shown(value: Value, isInstance = false): Value {
    if (isPrimitive(value)) return isPrinted(String(value.value)) ? value : string(hide(String(value.value)));
    if (value.kind === 'sequence') return { ...value, items: value.items.map((item) => shown(item)) };
    if (value.kind === 'unrecorded' && value.shown) return { ...value, shown: shown(value.shown) };
    if (value.kind !== 'object') return value;
    const members = children(value).map(([key, part]) => [String(isInstance ? key : step(key)), shown(part)] as const);
    return { ...value, members: object(members).members };
  }

  return {
    ...AS_IT_IS,
    key: whole,
    path: (path) => path.map((key, depth) => (depth === 0 ? key : step(key))),
    file: (file) => (SOURCE_FILE.test(file) ? file : whole(file)),
    code: (code) => (WITHOUT_LITERALS.test(code) ? code : whole(code)),
    foreign: byLine,
    note: byLine,
    value: (value, { resource, path }) => shown(value, Boolean(resource) && path.length === 0),
  };
}
