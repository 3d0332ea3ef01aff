// `TF_LOG_PATH` appends, so one log holds several commands.
import type { Piece } from '../../model/evidence.ts';
import type { Exchange, LoggedCommand } from '../../model/log.ts';
import { STRING_PATTERN, unquote } from '../go/string.ts';
import { LoggedApply } from './apply.ts';
import { detached, fieldOf, timestampOf, type Entry } from './entry.ts';
import { Exchanges } from './exchanges.ts';
import { LoggedProviders } from './providers.ts';

const VERSION = /^(Terraform|OpenTofu) version: (\d\S*)/;
const WALK = /^Starting graph walk: walk(Validate|Refresh|Plan|Apply|Destroy)/;
const ARGUMENT = new RegExp(`(?<=[{ ])${STRING_PATTERN}`, 'g');
const CALLS_PROVIDER = /: (?:executing Apply|applying the planned \w+ change)$/;
/** Other programs' logs have the same levels. */
const OURS =
  /^(?:vertex "|CLI args: |backend\/|\w+Transformer)|eval: \*terraform|\[walk[A-Z]|applying the planned|: diff (?:one|two): |: diffs didn't match$|we are tolerating it|new value for \S+ during refresh/;

/** The last ones are nearest to a failure. */
const KEPT_EXCHANGES = 2000;

interface Open {
  command: LoggedCommand;
  apply: LoggedApply;
  exchanges: Exchanges;
  providers: LoggedProviders;
}

export class LogReader {
  /** Whether any record was unmistakably Terraform's. */
  recognised = false;
  readonly #pieces: Piece[] = [];
  readonly #kept: Exchange[][] = [];
  #open?: Open;

  constructor(readonly file: string) {}

  take(entry: Entry): void {
    const { text, level, plugin, line } = entry;
    const version = level === 'info' && !plugin && VERSION.exec(text);
    if (this.#open && startsAnother(this.#open.command, entry, Boolean(version))) this.#close();
    const open = (this.#open ??= this.#begin(entry));
    const { command } = open;
    command.lastLine = line;
    if (version)
      command.tool = { name: version[1] === 'OpenTofu' ? 'tofu' : 'terraform', version: detached(version[2]) };
    this.recognised ||= Boolean(version) || plugin !== undefined || OURS.test(text) || WALK.test(text);

    open.providers.take(entry);
    if (plugin) open.apply.takePrint(entry);
    if (plugin) return this.#takeTraffic(open, entry);
    if (level === 'info' || level === 'debug') takeSetting(command, entry);
    open.apply.take(entry, isApplying(command), command.phases.length === 0 && !command.tool);
  }

  finish(): Piece[] {
    this.#close();
    return this.recognised ? this.#pieces : [];
  }

  #begin(entry: Entry): Open {
    const [file, timestamp] = [this.file, detached(timestampOf(entry))];
    const { line } = entry;
    return {
      command: {
        is: 'command',
        place: { file, line },
        lastLine: line,
        timestamp,
        providers: [],
        args: [],
        phases: [],
        exchanges: [],
      },
      apply: new LoggedApply(file),
      exchanges: new Exchanges(file),
      providers: new LoggedProviders(),
    };
  }

  #close(): void {
    if (!this.#open) return;
    const { command } = this.#open;
    command.providers = this.#open.providers.all();
    const apply = this.#open.apply.finish(command);
    this.#pieces.push(command, ...(apply ? [apply] : []));
    this.#open = undefined;
  }

  #takeTraffic({ command, apply, exchanges }: Open, entry: Entry): void {
    const traffic = isApplying(command) && entry.level !== 'trace' ? exchanges.take(entry) : undefined;
    if (traffic?.role !== 'request') return;
    const { exchange } = traffic.call;
    if (exchange.resourceType && fieldOf(entry, 'tf_rpc') === 'ApplyResourceChange') {
      exchange.resource = apply.onlyInstanceOf(exchange.resourceType);
    }
    command.exchanges.push(exchange);
    if (this.#kept.push(command.exchanges) > KEPT_EXCHANGES) this.#kept.shift()?.shift();
  }
}

/** OpenTofu can log a line or two before its version. */
const startsAnother = ({ place, tool, args }: LoggedCommand, { text, line }: Entry, isVersion: boolean): boolean =>
  isVersion ? tool !== undefined || line > (place.line ?? 0) + 3 : args.length > 0 && text.startsWith('CLI args: ');

/** An excerpt that shows no phase is taken for a part of the apply. */
function isApplying({ phases }: LoggedCommand): boolean {
  const phase = phases.at(-1)?.name;
  return phase === undefined || phase === 'apply' || phase === 'destroy';
}

function takeSetting(command: LoggedCommand, entry: Entry): void {
  const { text, line } = entry;
  const walk = WALK.exec(text)?.[1];
  if (walk) command.phases.push({ name: walk.toLowerCase() as LoggedCommand['phases'][number]['name'], line });
  // Old releases can lose the line that announces the walk.
  if (CALLS_PROVIDER.test(text) && (command.phases.length === 0 || !isApplying(command)))
    command.phases.push({ name: 'apply', line });
  if (text.startsWith('CLI args: ')) command.args = detached(text.match(ARGUMENT)?.map(unquote) ?? []);
}
