import { RE2JS, type Matcher } from 're2js';
import { LIMITS } from '../../model/limits.ts';
import { NULL, object, sequence, string, type Value } from '../../model/value.ts';
import { invalid, unsupported } from '../evaluate/compute.ts';
import { asText } from '../evaluate/primitives.ts';
import { computing, textual, type Family } from './builtin.ts';
import { allowLength, joined, split } from './strings.ts';

/** A search takes time in proportion to the text times the compiled pattern. */
const MOST_STEPS = 50_000_000;
const LONGEST_PATTERN = 10_000;

/** The matches as Go finds them: an empty one right after another does not count. */
function* matches(pattern: string, text: string): Generator<[Matcher, RE2JS]> {
  const compiled = compile(pattern);
  if (compiled.programSize() * text.length > MOST_STEPS) unsupported();
  const matcher = compiled.matcher(text);
  for (let end = -1, count = 0; matcher.find(); end = matcher.end()) {
    // Each search may read to the end of the text.
    if (++count > LIMITS.elements || count * text.length > 2 * MOST_STEPS) unsupported();
    if (matcher.end() !== end) yield [matcher, compiled];
  }
}

function compile(pattern: string): RE2JS {
  if (pattern.length > LONGEST_PATTERN) unsupported();
  try {
    return RE2JS.compile(pattern);
  } catch {
    return invalid();
  }
}

/** A string without groups, a list for unnamed groups and an object for named ones. */
function captured([matcher, compiled]: [Matcher, RE2JS]): Value {
  const group = (i: number) => {
    const text = matcher.group(i);
    return text === null ? NULL : string(text);
  };
  const [names, count] = [Object.entries(compiled.namedGroups()), compiled.groupCount()];
  if (names.length > 0)
    return names.length < count ? invalid() : object(names.map(([name, i]) => [name, group(Number(i))]));
  return count === 0 ? group(0) : sequence(Array.from({ length: count }, (_, i) => group(i + 1)));
}

function replaceMatches(text: string, pattern: string, replacement: string): string {
  let [result, end] = ['', 0];
  for (const [matcher, compiled] of matches(pattern, text)) {
    const expanded = replacement.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return '$';
      const group = /^\d+$/.test(name) ? Number(name) : Number(compiled.namedGroups()[name]);
      return group <= compiled.groupCount() ? (matcher.group(group) ?? '') : '';
    });
    result += text.slice(end, matcher.start()) + expanded;
    end = matcher.end();
    allowLength(result.length);
  }
  return result + text.slice(end);
}

export const PATTERNS: Family = {
  regex: computing((pattern, text) => {
    const [first] = matches(asText(pattern), asText(text));
    return first ? captured(first) : invalid();
  }),
  regexall: computing((pattern, text) =>
    sequence(Array.from(matches(asText(pattern), asText(text)), captured), 'list'),
  ),
  replace: textual((text, search, replacement) => {
    if (/^\/.*\/$/s.test(search)) return replaceMatches(text, search.slice(1, -1), replacement);
    return joined(search === '' ? ['', ...split(text, ''), ''] : split(text, search), replacement);
  }),
};
