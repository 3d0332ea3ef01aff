import type { Investigation } from '../explain/investigation.ts';
import { discloser } from './disclose.ts';
import type { Mask, MaskOptions } from './mask.ts';
import { PLAIN_NAME, Redactor, type Rules } from './redactor.ts';
import { collect } from './secrets/collect.ts';
import { findNamed, findPatterns, homePattern, PATTERNS } from './secrets/patterns.ts';
import { escapeRegExp, Secrets, type Span } from './secrets/secrets.ts';

/** In any case, and in every encoding as it was typed. */
function chosen(strings: string[] = []): Pick<Secrets, 'find'> {
  const secrets = new Secrets();
  const all = strings.filter(Boolean).map((text) => ({ text, reason: 'chosen by you' }));
  for (const secret of all) secrets.addAnyLength(secret);
  const patterns = all.map((secret) => ({ secret, regex: new RegExp(escapeRegExp(secret.text), 'gi') }));
  const inAnyCase = (text: string) =>
    patterns.flatMap(({ secret, regex }) =>
      Array.from(text.matchAll(regex), ({ 0: found, index: start }) => ({ start, end: start + found.length, secret })),
    );
  return { find: (text) => [...inAnyCase(text), ...secrets.find(text)] };
}

/** Whether a secret that is found in free text is only part of a name there. */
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
    findChosen: (text) => also?.find(text) ?? [],
    isName: (text) => names.has(text) && PLAIN_NAME.test(text) && !also?.find(text).length,
  };
  const redactor = new Redactor(rules, options);
  return {
    ...discloser(redactor.policy),
    policy: redactor.policy,
    text: (text) => redactor.text(text),
    value: (path, value, resource) => redactor.policy.value(value, { resource, path }),
    masked: () => redactor.masked(),
    recognised: () => redactor.masked(secrets.all()),
  };
}

/** Masks further strings in what has been masked before, for which no file is needed. */
export function redactorOfChosen({ key, also }: MaskOptions): Redactor {
  const secrets = chosen(also);
  const find = (text: string) => secrets.find(text);
  return new Redactor({ find, findChosen: find, whole: () => undefined, isName: () => false }, { key });
}
