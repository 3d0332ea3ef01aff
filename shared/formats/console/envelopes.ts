// Output that another program has packed into a field of its own log.
import { memoize } from '../../model/collections.ts';
import { unquote } from '../go/string.ts';
import { asObject, asString, tryParse } from '../loose.ts';
import { timeIn } from '../time.ts';
import type { Line } from './lines.ts';

/** As Terragrunt, Docker and the log services of the clouds name it. */
const MESSAGE_FIELDS = ['msg', 'message', 'log', 'textPayload'];
const JSON_RECORD = /^[^{"]{0,200}(?=\{ ?"\w)/;
const PAIRS_RECORD = /^[^="]{0,200}?\b(time=\S+ level=\w+ (?:[\w-]+=(?:\[[^\]]*\]|\S*) )*?)msg=/;

function fieldsOf(text: string): Record<string, unknown> | undefined {
  const [lead, pairs] = (text.includes('msg=') && PAIRS_RECORD.exec(text.slice(0, 2000))) || [];
  if (lead && pairs) {
    const msg = text.slice(lead.length);
    const named = [...pairs.matchAll(/([\w-]+)=(\S*)/g)].map(([, name, value]) => [name, value]);
    return {
      ...Object.fromEntries(named),
      msg: /^".*"$/.test(msg) && !pairs.includes('tf-path=') ? unquote(msg) : msg,
    };
  }
  const start = text.trimEnd().endsWith('}') ? JSON_RECORD.exec(text)?.[0] : undefined;
  // Behind an assignment or a provisioner's label it is a value, and no record.
  return start === undefined || /^\s{2}|= $|\): $/.test(start)
    ? undefined
    : asObject(tryParse(text.slice(start.length)));
}

/** A log record in JSON or as `key=value` pairs. */
function openRecord(line: Line, clean: (text: string) => string): Line[] | undefined {
  const fields = fieldsOf(line.text);
  const message = fields && MESSAGE_FIELDS.map((name) => asString(fields[name])).find((text) => text !== undefined);
  if (!fields || message === undefined) return undefined;
  const unit = /^std/.test(String(fields.level)) ? asString(fields['working-dir'] ?? fields.prefix) : undefined;
  const time = timeIn(asString(fields.time ?? fields.timestamp) ?? '');
  const texts = clean(message).replace(/\n$/, '').split(/\r?\n/);
  return texts.map((text) => ({ number: line.number, text, unit, time }));
}

/** A workflow command of GitHub Actions or Azure Pipelines, as it is written or as the job's log shows it. */
const COMMAND =
  /(?:::(?:error|warning|notice|debug|set-output)(?: [^:]*)?::|##\[(?:error|warning|debug)\]|##vso\[[^\]]*\])(?:std(?:out|err): )?/;
const ESCAPES: Record<string, string> = { '%0A': '\n', '%0D': '', '%25': '%' };

/** Gives each packed line a line of its own. `clean` takes out the colours that the packing hid. */
export function openEnvelopes(lines: Line[], clean: (text: string) => string): Line[] {
  const printedAfter = memoize((margin: number) => new Set(lines.map(({ text }) => text.slice(margin).trim())));
  const unpacked = new Set<string>();

  function openCommand(line: Line): Line[] | undefined {
    const command = line.text.includes('%0A') ? COMMAND.exec(line.text.slice(0, 400)) : null;
    if (!command) return undefined;
    const message = line.text
      .slice(command.index + command[0].length)
      .replace(/%0[AD]|%25/g, (code) => ESCAPES[code] ?? '');
    const texts = message.split('\n');
    // The wrapper that sets Terraform up prints the output, and then repeats it in commands.
    const isRepeat = (text: string) => text.trim() === '' || printedAfter(command.index).has(text.trim());
    if (unpacked.has(message) || texts.every(isRepeat)) return [];
    unpacked.add(message);
    return texts.map((text) => ({ ...line, text }));
  }

  return lines.flatMap((line) => openRecord(line, clean) ?? openCommand(line) ?? line);
}
