// Replaces all in a piece of configuration that is not a name. The piece may begin or end anywhere: whatever this
// mistakes for code, a word in it still stays only if it is a name.
import { isBuiltin } from '../../config/functions/call.ts';
import { IDENTIFIER, Scanner } from '../../config/syntax/scanner.ts';
import { isPublicHost, parseProvider } from '../../model/tool.ts';
import { PLACEHOLDER } from '../placeholder.ts';
import { CONFIGURATION } from './names.ts';
import type { Words } from './words.ts';

const COMMENT = /(?:#|\/\/)[^\n]*|\/\*[^]*?(?:\*\/|$)/y;
const HEREDOC = /<<-?[\w-]+\r?\n/y;
const NUMBER = /\d+(?![\p{L}\d_])/uy;
const OTHER_WORD = /[^\0-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f\s]+/y;
const OPENER = /[$%]\{/y;
const QUOTED_TEXT = /(?:[^"\\$%\n]+|\\.|\$\$\{|%%\{|[$%](?!\{)){1,1000}/y;
const LINE_TEXT = /(?:[^$%\n]+|\$\$\{|%%\{|[$%](?!\{)){1,1000}/y;
/** A block's label, or a key. */
const AFTER_NAME = /"(?: *"[\w-]+")* *[{:=]/y;
const VERSIONS = /^(?:[\s,]*(?:(?:~>|[<>!]=?|=)\s*)?v?\d{1,4}(?:\.\d{1,4}){0,2}(?:-(?:alpha|beta|rc)[\d.]*)?){1,4}$/;
/** A provider's, and not the path of a module. */
const SOURCE = /^(?:\w[\w.]*\/)?[\w-]+\/[\w-]+$/;
/** Their strings are references, in JSON and up to 0.11. */
const REFERRING = new Set(['alias', 'provider', 'providers', 'depends_on', 'ignore_changes', 'replace_triggered_by']);

const PATTERN = /(\[\^?(?:a-z|A-Z|a-f|A-F|0-9|\\\\[dsw]|[^\p{L}\p{N}\]]){1,40}\]|\\\\[bdswDSW])/u;
const VERB = /(%[-+# 0]?\d{0,2}(?:\.\d)?(?:\[\d\])?[bdefgqstvxX])/;
/** What these functions read as syntax in their strings. */
const SYNTAX = new Map(
  Object.entries({
    ...{ format: VERB, formatlist: VERB, regex: PATTERN, regexall: PATTERN, replace: PATTERN },
    formatdate: /((?<![A-Za-z])(?:Y{2,4}|M{1,4}|DD?|E{3,4}|hh?|HH?|AA|mm?|ss?|Z{1,5}){1,6}(?![A-Za-z]))/,
  }),
);
const DEEPEST = 100;

export function codeStandIns(names: ReadonlySet<string>, words: Words): (code: string, file?: string) => string {
  const placeholder = new RegExp(`^${PLACEHOLDER}$`);

  return (source, file) => {
    const scanner = new Scanner(source, () => ({ file: '' }));
    const atEnd = () => scanner.offset >= source.length;
    /** The argument that is being given, and the function of each open bracket. */
    let argument = '';
    const calls: string[] = [];

    function code(depth: number): string {
      let [out, last, braces] = ['', '', 0];
      for (let found; !atEnd();) {
        if ((found = scanner.match(COMMENT)))
          out += found.startsWith('/*') ? `/* …${found.replace(/[^\n]/g, '')} */` : '# …';
        else if ((found = scanner.match(HEREDOC))) out += heredoc(found, depth);
        else if ((found = scanner.match(NUMBER))) out += words.number(found);
        else if ((found = scanner.match(IDENTIFIER) ?? scanner.match(OTHER_WORD))) {
          last = found;
          const isCalled = source[scanner.offset] === '(' && isBuiltin(found);
          out += isCalled || names.has(found) || placeholder.test(found) ? found : words.text(found);
        } else {
          const mark = source.charAt(scanner.offset++);
          out += mark;
          if (mark === '"') {
            const start = scanner.offset;
            out += quoted(depth);
            last = source.slice(start, scanner.offset - 1);
          } else if (mark === '=' || mark === ':') argument = last;
          else if (mark === '(') calls.push(last);
          else if (mark === ')') calls.pop();
          else if (mark === '{') braces++;
          else if (mark === '}' && --braces < 0 && depth > 0) break;
        }
      }
      return out;
    }

    function literal(text: string, isWhole: boolean): string {
      if (isWhole && names.has(text) && scanner.sees(AFTER_NAME)) return text;
      if (isWhole && REFERRING.has(argument))
        return text.replace(/[^.[\]]+/g, (part) => (names.has(part) ? part : words.text(part)));
      if (isWhole && /^(?:required_)?version$/.test(argument) && VERSIONS.test(text)) return text;
      if (isWhole && argument === 'source' && SOURCE.test(text)) {
        const { name, namespace = '', host } = parseProvider(text);
        if (isPublicHost(host) && names.has(name) && names.has(namespace)) return text;
        if (names.has(name)) return words.text(text.slice(0, -name.length)) + name;
      }
      const syntax = SYNTAX.get(calls.at(-1) ?? '');
      return (syntax ? text.split(syntax) : [text])
        .map((part, index) => (index % 2 ? part : words.text(part)))
        .join('');
    }

    /** Up to a quote or the end of the line. */
    function template(textPattern: RegExp, depth: number): string {
      let out = '';
      for (let found; ;) {
        if ((found = scanner.match(textPattern))) {
          out +=
            textPattern === QUOTED_TEXT
              ? literal(found, out === '' && source[scanner.offset] === '"')
              : words.text(found);
        } else if ((found = scanner.match(OPENER))) out += found + (depth < DEEPEST ? code(depth + 1) : '');
        else return out;
      }
    }

    const quoted = (depth: number): string => template(QUOTED_TEXT, depth) + (scanner.match(/"/y) ?? '');

    function lines(closer: string | undefined, depth: number): string {
      const end = closer && new RegExp(`[ \\t]*${closer}(?=[ \\t]*\\r?$)`, 'my');
      let out = '';
      while (!atEnd()) {
        const found = end && scanner.match(end);
        if (found) return out + found.replace(closer, 'EOT');
        out += template(LINE_TEXT, depth) + (scanner.match(/\n/y) ?? '');
      }
      return out;
    }

    const heredoc = (opener: string, depth: number): string =>
      opener.replace(/\w[\w-]*/, 'EOT') + lines(opener.replace(/^<<-?/, '').trim(), depth);

    return file === undefined || CONFIGURATION.test(file) ? code(0) : lines(undefined, 0);
  };
}
