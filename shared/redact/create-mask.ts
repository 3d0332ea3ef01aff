import type { Investigation } from '../explain/investigation.ts';
import { collect } from './collect.ts';
import type { Mask, Masked, MaskOptions } from './mask.ts';
import { findNamed, findPatterns, homePattern, PATTERNS } from './patterns.ts';
import { Redactor, type Rules } from './redactor.ts';
import { Secrets, type Span } from './secrets.ts';

/** A name with more digits than this may hold an account id. */
const PLAIN_NAME = /^[A-Za-z_-]+\d{0,3}$/;

function chosen(strings: string[] = []): Secrets {
  const secrets = new Secrets();
  for (const text of strings) secrets.addAnyLength({ text, reason: 'chosen by you' });
  return secrets;
}

/** A password such as `postgres` must not tear up `aws_db_instance.postgres`, which would also give it away. */
function isInName(text: string, { start, end }: Span, names: Set<string>): boolean {
  if (!PLAIN_NAME.test(text.slice(start, end))) return false;
  const [, dotBefore, head = ''] = /(\.?)([\w-]*)$/.exec(text.slice(Math.max(0, start - 64), start)) ?? [];
  const [, tail = '', after] = /^([\w-]*)(\.\w| += )?/.exec(text.slice(end, end + 64)) ?? [];
  return Boolean(dotBefore || head || tail || after) && names.has(head + text.slice(start, end) + tail);
}

export function createMask(investigation: Investigation, options: MaskOptions): Mask {
  const { secrets, names } = collect(investigation);
  const also = options.also?.length ? chosen(options.also) : undefined;
  const patterns = [...PATTERNS, ...homePattern(options.home ?? '')];
  const rules: Rules = {
    find: (text) => [
      ...(also?.find(text) ?? []),
      ...secrets.find(text).filter((span) => !isInName(text, span, names)),
      ...findPatterns(text, patterns),
      ...findNamed(text),
    ],
    whole: (text, name, sign) =>
      secrets.get(text, name) ?? (sign?.holds(text) ? { text, reason: sign.reason } : undefined),
    isName: (text) => names.has(text) && PLAIN_NAME.test(text) && !also?.find(text).length,
  };
  const redactor = new Redactor(rules, options);
  const model = <T>(data: T) => redactor.model(data);
  return {
    text: (text) => redactor.text(text),
    value: (path, value, resource) => model({ resource, path, value }).value,
    overview: model,
    resource: model,
    edge: model,
    risk: model,
    masked: () => redactor.masked(),
  };
}

/** Masks further strings in what has been masked before, for which no file is needed. */
export function maskAlso<T>(data: T, { key, also }: MaskOptions): { data: T; masked: Masked[] } {
  if (!also?.length) return { data, masked: [] };
  const secrets = chosen(also);
  const rules: Rules = { find: (text) => secrets.find(text), whole: () => undefined, isName: () => false };
  const redactor = new Redactor(rules, { key });
  return { data: redactor.model(data), masked: redactor.masked() };
}
