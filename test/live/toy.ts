// A provider with whatever fault a test gives it. Terraform attaches to it as to one in a debugger, over protocol 5.
import { decode, encode, ExtData } from '@msgpack/msgpack';
import { once } from 'node:events';
import { createServer } from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { PbfWriter } from 'pbf';
import { onTestFinished } from 'vitest';
import { Message } from '../../shared/formats/plan/message.ts';

export interface Faults {
  /** Terraform then tolerates a result that differs from the plan. */
  legacy?: boolean;
  /** A creation writes over what has its name. */
  overwrites?: boolean;
  validate?(config): string | false;
  plan?(planned, prior): object;
  /** What the service keeps of a value. */
  keep?(value: string): string | null;
  /** What the apply reports of the stored item. */
  result?(item, planned): object | null;
  /** The error with which the service answers; after it has made the item, if it starts with "timeout". */
  refuse?(action: 'create' | 'update' | 'delete', item): string | false;
}

export const UNKNOWN = new ExtData(0, new Uint8Array(1));

const SOURCE = 'example.test/live/toy';
export const REQUIRE_TOY = `terraform {\n  required_providers {\n    toy = { source = "${SOURCE}" }\n  }\n}\n`;

/** A protobuf message, by field number. An array repeats its field. */
function message(fields: object): Uint8Array {
  const writer = new PbfWriter();
  for (const [field, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) {
      if (typeof value === 'string') writer.writeStringField(Number(field), value);
      else if (typeof value !== 'object') writer.writeVarintField(Number(field), Number(value));
      else writer.writeBytesField(Number(field), value instanceof Uint8Array ? value : message(value));
    }
  }
  return writer.finish();
}

const [REQUIRED, OPTIONAL, COMPUTED, SENSITIVE] = [{ 4: 1 }, { 5: 1 }, { 6: 1 }, { 5: 1, 7: 1 }];
const ATTRIBUTES = Object.entries({
  name: REQUIRED,
  value: OPTIONAL,
  secret: SENSITIVE,
  id: COMPUTED,
  version: COMPUTED,
});
const SCHEMA = {
  1: 'toy_item',
  2: { 2: { 2: ATTRIBUTES.map(([name, flags]) => ({ 1: name, 2: '"string"', ...flags })) } },
};

const packed = (item: unknown) => ({ 1: encode(item) });
const itemAt = (request: Message, field: number) => decode(request.message(field).bytes(1));
const error = (summary: string) => ({ 1: 1, 2: summary });

/** Serves `toy_item`, whose `version` counts its writes. `items` is the service, and `faults` may be changed. */
export async function toy(faults: Faults = {}) {
  const items = new Map<string, object>();
  const kept = (value) => (value !== null && faults.keep ? faults.keep(value) : value);

  function apply(prior, planned) {
    const { name } = planned ?? prior;
    const action = !prior ? 'create' : planned ? 'update' : 'delete';
    const isTaken = action === 'create' && items.has(name) && !faults.overwrites;
    const refusal = isTaken ? `item "${name}" already exists` : faults.refuse?.(action, planned ?? prior);
    if (refusal && !refusal.startsWith('timeout')) return { 1: packed(prior), 3: error(refusal) };
    if (!planned) {
      items.delete(name);
      return { 1: packed(null) };
    }
    const version = String(Number(items.get(name)?.version ?? 0) + 1);
    const item = { name, id: name, version, value: kept(planned.value), secret: kept(planned.secret) };
    items.set(name, item);
    const result = faults.result ? faults.result(item, planned) : item;
    return { 1: packed(result), 3: refusal ? error(refusal) : undefined, 4: faults.legacy };
  }

  const methods = {
    GetSchema: () => ({ 1: { 2: {} }, 2: SCHEMA, 3: SCHEMA }),
    ValidateResourceTypeConfig(request) {
      const complaint = faults.validate?.(itemAt(request, 2));
      return complaint ? { 1: error(complaint) } : {};
    },
    ReadDataSource: (request) => ({ 1: packed(items.get(itemAt(request, 2).name)) }),
    UpgradeResourceState: (request) => ({ 1: { 2: request.message(3).bytes(1) } }),
    ReadResource: (request) => ({ 1: packed(items.get(itemAt(request, 2).id) ?? null) }),
    ImportResourceState: (request) => ({ 1: { 1: 'toy_item', 2: packed(items.get(request.string(2)) ?? null) } }),
    PlanResourceChange(request) {
      const [prior, proposed] = [itemAt(request, 2), itemAt(request, 3)];
      const isEdited = !prior || ['name', 'value', 'secret'].some((name) => prior[name] !== proposed[name]);
      const planned = isEdited ? { ...proposed, id: prior?.id ?? UNKNOWN, version: UNKNOWN } : proposed;
      return { 1: packed(faults.plan?.(planned, prior) ?? planned), 2: { 1: { 1: 'name' } }, 5: faults.legacy };
    },
    ApplyResourceChange: (request) => apply(itemAt(request, 2), itemAt(request, 3)),
  };

  const server = createServer().on('stream', async (stream, headers) => {
    stream.on('error', () => {});
    const [, service, method] = headers[':path'].split('/');
    const head = { 'content-type': 'application/grpc' };
    if (service !== 'tfplugin5.Provider') return stream.respond({ ...head, 'grpc-status': 12 }, { endStream: true });
    const answer = message(methods[method]?.(new Message((await buffer(stream)).subarray(5))) ?? {});
    const prefix = Buffer.alloc(5);
    prefix.writeUInt32BE(answer.length, 1);
    stream.respond(head, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0 })).end(Buffer.concat([prefix, answer]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const Addr = { Network: 'tcp', String: `127.0.0.1:${server.address().port}` };
  const attachment = { [SOURCE]: { Protocol: 'grpc', ProtocolVersion: 5, Pid: process.pid, Test: true, Addr } };
  return { items, faults, env: { TF_REATTACH_PROVIDERS: JSON.stringify(attachment) } };
}
