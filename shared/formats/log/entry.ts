// One record of a debug log, in the spelling of any release.
import { LEVELS, type Level } from '../../model/log.ts';
import { asString, type Json } from '../loose.ts';
import { timeIn } from '../time.ts';

export interface Entry {
  line: number;
  level: Level;
  time?: string;
  /** Without its prefixes. Continuation lines are added as they are met. */
  text: string;
  /** The provider that wrote it, as its file is named: `aws_v2.70.0_x4`. */
  plugin?: string;
  /** A provider's plain print, whose further lines each get a prefix of their own. */
  plain?: boolean;
  /** What `TF_LOG=JSON` keeps apart from the message. */
  fields?: Json;
}

const LEVEL = String.raw`\[(TRACE|DEBUG|INFO|WARN|ERROR)\] {1,2}`;
const TIME = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[\d.:+Z-]{0,16}`;

export const HEAD = new RegExp(`^(${TIME}) ${LEVEL}`);
/** Releases 0.12 to 0.14 can lose the start of a line, and people leave it out. */
const LOOSE_HEAD = new RegExp(String.raw`(?:^|(${TIME}) |\d:\d\d[\d.:+Z-]{0,16} )${LEVEL}`);
const LOOSE_REACH = 200;

const PLUGIN = /^(?:plugin: |plugin\.|provider\.)?terraform-provider-([^\s:]+)(?:: ?|$)/;
const INNER = /^(\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d )?(?:\[(TRACE|DEBUG|INFO|WARN|ERROR)\] {0,2})?/;

const LEVEL_OF = new Map<unknown, Level>(
  LEVELS.flatMap((level) => [
    [level, level],
    [level.toUpperCase(), level],
  ]),
);

const GLUED = new RegExp(`(?<!: )(?=${TIME} ${LEVEL.replace('(', '(?:')})`);

/** Up to 0.14, whose dates have slashes, a record can lose its end and run into the next. */
export const recordsInLine = (text: string): string[] => (text[4] === '/' ? text.split(GLUED) : [text]);

const CHATTER = /^\d{4}-\S{1,40} \[(?:TRACE\] (?!plugin|provider\.|terraform-provider)|DEBUG\] \w+Transformer)/;

/** Terraform's account of its own graph, which is most of a trace. Of that, only the end of a visit dates anything. */
export const isChatter = (line: string): boolean => CHATTER.test(line) && !line.endsWith('visit complete');

export function entryOfLine(text: string, line: number): Entry | undefined {
  const head = HEAD.exec(text) ?? LOOSE_HEAD.exec(text.slice(0, LOOSE_REACH));
  if (!head) return text.includes(', but we are tolerating it') ? { line, level: 'warn', text } : undefined;
  const message = text.slice(head.index + head[0].length).trimEnd();
  const entry: Entry = { line, level: LEVEL_OF.get(head[2]) ?? 'info', time: head[1], text: message };
  const plugin = PLUGIN.exec(message);
  return plugin ? fromPlugin(entry, plugin[1], message.slice(plugin[0].length)) : entry;
}

export function entryOfJson(json: Json, line: number): Entry | undefined {
  const [text, level] = [asString(json['@message']), LEVEL_OF.get(json['@level'])];
  if (text === undefined || !level) return undefined;
  const entry: Entry = { line, level, time: asString(json['@timestamp']), text, fields: json };
  const plugin =
    PLUGIN.exec(asString(json['@module']) ?? '')?.[1] ?? asString(json.tf_provider_addr)?.split('/').at(-1);
  return plugin ? fromPlugin(entry, plugin, text) : entry;
}

/** Inside a provider's line, its own level is the real one. */
function fromPlugin(entry: Entry, plugin: string | undefined, message: string): Entry {
  const [prefix = '', , level] = INNER.exec(message) ?? [];
  entry.plugin = plugin;
  entry.plain = prefix !== '';
  entry.level = LEVEL_OF.get(level) ?? entry.level;
  entry.text = message.slice(prefix.length);
  return entry;
}

/** A `key=value` of a structured record. Quotes inside a value are escaped, but backslashes may not be. */
export function fieldOf({ fields, text }: Entry, key: string): string | undefined {
  if (fields) return typeof fields[key] === 'number' ? String(fields[key]) : asString(fields[key]);
  const start = text.indexOf(` ${key}=`);
  if (start < 0) return undefined;
  const rest = text.slice(start + key.length + 2);
  if (rest.startsWith('\n')) return rest.slice(1, rest.search(/\n(?! {2}\|)|$/)).replace(/^ {2}\| ?/gm, '');
  if (!rest.startsWith('"')) return rest.slice(0, rest.search(/\s|$/));
  return rest.slice(1, rest.slice(1).search(/"(?= [\w@.-]{1,100}=| ?\n|$)|$/) + 1).replaceAll('\\"', '"');
}

/** Go's own logger writes local time without a zone, which places a command no better than to the day. */
export const timestampOf = ({ time }: Entry): string | undefined => time && timeIn(time);

/** A part of a long string keeps all of it alive, so whatever outlives its chunk of the log is copied. */
export const detached = <T>(value: T): T => structuredClone(value);
