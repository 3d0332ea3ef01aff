// The messages that `plan -json` and `apply -json` print. They name changes and errors, but hold no values.
import type { Apply, Diagnostic, Operation } from '../model/apply.ts';
import type { Piece } from '../model/evidence.ts';
import type { Action, Change, Plan } from '../model/plan.ts';
import { parseProvider, type Tool } from '../model/tool.ts';
import { NULL, UNRECORDED } from '../model/value.ts';
import { readBreaches } from './console/breaches.ts';
import { interruptIn } from './console/lines.ts';
import { readQuotation } from './failures/quotation.ts';
import { classified, stopsPlan } from './failures/read.ts';
import { normalAddress } from './identity.ts';
import { asNumber, asObject, asString, entriesIn, objectsIn, type Json } from './loose.ts';
import { secondsBetween } from './time.ts';

export interface StreamMessage {
  line: number;
  json: Json;
}

export const isStreamMessage = (json: Json): boolean =>
  'type' in json && (json['@module'] === 'terraform.ui' || json['@module'] === 'tofu.ui');

/** Each command starts with a `version` message, and may plan, apply or do both. */
export function readStream(messages: StreamMessage[], file: string): Piece[] {
  const starts = messages.flatMap(({ json }, i) => (i === 0 || json.type === 'version' ? [i] : []));
  return starts.flatMap((start, i) => readCommand(messages.slice(start, starts[i + 1]), file));
}

function readCommand(messages: StreamMessage[], file: string): Piece[] {
  const ofType = (...types: string[]) => messages.filter(({ json }) => types.some((type) => type === json.type));
  const summary = (...operations: unknown[]) =>
    ofType('change_summary').find(({ json }) => operations.includes(asObject(json.changes).operation));
  const originOf = ({ line, json }: StreamMessage) => ({
    place: { file, line },
    tool,
    timestamp: asString(json['@timestamp']),
  });

  const version = ofType('version')[0]?.json;
  const name = messages[0]?.json['@module'] === 'tofu.ui' ? 'tofu' : 'terraform';
  const tool: Tool = { name, version: asString(version?.[name]) };
  const planned = ofType('planned_change');
  const planStart = planned[0] ?? summary('plan');
  // Data sources that are read while planning are announced like operations.
  const applying = messages.slice(planStart ? messages.indexOf(planStart) : 0);
  const hooks = applying.filter(({ json }) => /^apply_(start|complete|errored)$/.test(asString(json.type) ?? ''));
  const diagnostics = ofType('diagnostic').map((message) => readDiagnostic(message, file));
  const failed = diagnostics.some(({ severity }) => severity === 'error');
  const operations = readOperations(hooks);
  const planFailed =
    failed &&
    operations.every(({ action }) => action === 'read') &&
    (diagnostics.some(stopsPlan) || (ofType('refresh_start').length > 0 && !summary('plan')));
  const signals = ofType('log').map(({ json }) => asString(json['@message'])?.trim() ?? '');
  const pieces: Piece[] = [];

  if (planStart) {
    const [changes, drift] = [planned.flatMap(readChange), ofType('resource_drift').flatMap(readChange)];
    pieces.push({
      is: 'plan',
      form: 'stream',
      ...originOf(planStart),
      errored: planFailed || undefined,
      cutOff: !version || !(summary('plan', 'apply', 'destroy') ?? hooks[0]),
      changes: () => changes,
      drift: () => drift,
      outputs: () => ofType('outputs').flatMap(({ json }) => readOutputs(json)),
      refreshed: new Map(ofType('refresh_start').map(({ json }) => [addressIn(json.hook), idIn(json.hook)])),
    } satisfies Plan);
  }
  const complete = summary('apply', 'destroy');
  const applyStart = hooks[0] ?? complete ?? (failed ? ofType('diagnostic')[0] : undefined);
  if (applyStart) {
    pieces.push({
      is: 'apply',
      form: 'stream',
      ...originOf(applyStart),
      outcome: failed ? 'failed' : complete ? 'complete' : 'unrecorded',
      planFailed,
      interrupted: signals.map(interruptIn).findLast(Boolean),
      operations: planFailed ? [] : operations,
      diagnostics,
    } satisfies Apply);
  }
  return pieces;
}

const addressIn = (payload: unknown, key = 'resource') =>
  normalAddress(asString(asObject(asObject(payload)[key]).addr) ?? '');
const idIn = (hook: unknown) => (asObject(hook).id_key === 'id' ? asString(asObject(hook).id_value) : undefined);

const ACTIONS = new Map<unknown, Action>([
  ...(['create', 'read', 'update', 'replace', 'delete'] as const).map((action) => [action, action] as const),
  ...['noop', 'move', 'import'].map((action) => [action, 'no-op'] as const),
  ['remove', 'forget'],
]);

/** The reasons that plan JSON spells differently. */
const REASONS = new Map<unknown, string>([
  ['tainted', 'replace_because_tainted'],
  ['requested', 'replace_by_request'],
  ['cannot_update', 'replace_because_cannot_update'],
  ['replace_triggered_by', 'replace_by_triggers'],
]);

function readChange({ line, json }: StreamMessage): Change[] {
  const change = asObject(json.change);
  const [address, action] = [addressIn(change), ACTIONS.get(change.action)];
  if (!address || !action) return [];
  return [
    {
      address,
      action,
      line,
      movedFrom: addressIn(change, 'previous_resource') || undefined,
      importing: change.importing ? (asString(asObject(change.importing).id) ?? '') : undefined,
      reason: REASONS.get(change.reason) ?? asString(change.reason),
      forcedBy: [],
      before: () => (action === 'create' ? NULL : UNRECORDED),
      after: () => (action === 'delete' || action === 'forget' ? NULL : UNRECORDED),
    },
  ];
}

const readOutputs = (json: Json) =>
  entriesIn(json.outputs).flatMap(([name, output]) => {
    const action = ACTIONS.get(output.action);
    return action ? [{ name, action, before: UNRECORDED, after: UNRECORDED }] : [];
  });

function readOperations(hooks: StreamMessage[]): Operation[] {
  const operations: Operation[] = [];
  const open = new Map<string, Operation>();
  for (const { line, json } of hooks) {
    const [address, action] = [addressIn(json.hook), ACTIONS.get(asObject(json.hook).action)];
    if (!address || !action || action === 'no-op' || action === 'forget' || action === 'replace') continue;
    const time = asString(json['@timestamp']);
    const key = `${action} ${address}`;
    const started = open.get(key);
    const operation = started ?? { address, action, status: 'started', line };
    if (!started) operations.push(operation);
    if (json.type === 'apply_start') {
      open.set(key, Object.assign(operation, { idBefore: idIn(json.hook), started: time }));
    } else {
      open.delete(key);
      Object.assign(operation, {
        status: json.type === 'apply_complete' ? 'finished' : 'failed',
        idAfter: idIn(json.hook),
        endLine: line,
        ended: time,
        seconds: secondsBetween(operation.started, time) ?? asNumber(asObject(json.hook).elapsed_seconds),
      });
    }
  }
  return operations;
}

function readDiagnostic({ line, json }: StreamMessage, file: string): Diagnostic {
  const { severity, range, snippet, ...texts } = asObject(json.diagnostic);
  const [summary = '', detail = '', address] = [texts.summary, texts.detail, texts.address].map(asString);
  const breaches = readBreaches(summary, detail);
  const source = asString(asObject(range).filename);
  const { context, code, values } = asObject(snippet);
  const statements = objectsIn(values).map(({ traversal, statement }) =>
    [traversal, statement].map(asString).join(' '),
  );
  const isProvider = /(?:^|\.)provider\[/.test(address ?? '');
  return classified({
    severity: severity === 'warning' ? 'warning' : 'error',
    summary,
    detail,
    place: { file, line },
    provider: address && isProvider ? parseProvider(address) : undefined,
    quotation: snippet ? readQuotation(asString(context) ?? '', asString(code) ?? '', statements) : undefined,
    resource: address && !isProvider ? normalAddress(address) : (breaches[0]?.resource ?? undefined),
    source: source ? { file: source, line: asNumber(asObject(asObject(range).start).line) } : undefined,
    breaches,
  });
}
