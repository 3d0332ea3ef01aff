import { bool, string, type Value } from '../../model/value.ts';
import { invalid } from '../evaluate/compute.ts';
import { asBigInt, asInteger, asText } from '../evaluate/primitives.ts';
import { computing, textList, type Family } from './builtin.ts';

interface Network {
  /** 32 or 128. */
  bits: number;
  length: number;
  start: bigint;
}

const sizeOf = ({ bits, length }: Pick<Network, 'bits' | 'length'>): bigint => 1n << BigInt(bits - length);

function parseV4(text: string): bigint {
  const octets = /^\d+(?:\.\d+){3}$/.test(text) ? text.split('.').map(Number) : invalid();
  return octets.reduce((address, octet) => (octet > 255 ? invalid() : (address << 8n) | BigInt(octet)), 0n);
}

function parseV6(text: string): bigint {
  const [before = [], after, more] = text.split('::').map((half) => (half ? half.split(':') : []));
  const omitted = 8 - before.length - (after?.length ?? 0);
  if (more || (after ? omitted < 1 : omitted !== 0)) invalid();
  const groups = [...before, ...Array<string>(omitted).fill('0'), ...(after ?? [])];
  return groups.reduce(
    (address, group) => (/^[\da-f]{1,4}$/i.test(group) ? (address << 16n) | BigInt(`0x${group}`) : invalid()),
    0n,
  );
}

/** With `bare`, an address without a length is a network of one. */
function networkIn(value: Value, bare = false): Network {
  const [, address = '', written] = /^([^/]+)(?:\/(\d+))?$/.exec(asText(value)) ?? invalid();
  const [bits, host] = address.includes(':') ? [128, parseV6(address)] : [32, parseV4(address)];
  const length = Number(written ?? (bare ? bits : invalid()));
  return length > bits ? invalid() : { bits, length, start: host - (host % sizeOf({ bits, length })) };
}

function formatHost(address: bigint, bits: number): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join('.');
  const groups = Array.from({ length: 8 }, (_, i) => ((address >> BigInt(112 - 16 * i)) & 0xffffn).toString(16));
  // The URL standard shortens an address as Go does.
  return new URL(`http://[${groups.join(':')}]`).hostname.slice(1, -1);
}

const formatNetwork = ({ start, bits, length }: Network): string => `${formatHost(start, bits)}/${length}`;

function narrowed(network: Network, extension: Value): Network {
  const length = network.length + asInteger(extension);
  return length > network.bits || length < network.length ? invalid() : { ...network, length };
}

export const NETWORKS: Family = {
  cidrhost: computing((prefix, host) => {
    const network = networkIn(prefix);
    const offset = asBigInt(host) + (asBigInt(host) < 0n ? sizeOf(network) : 0n);
    return offset < 0n || offset >= sizeOf(network)
      ? invalid()
      : string(formatHost(network.start + offset, network.bits));
  }),

  cidrnetmask: computing((prefix) => {
    const network = networkIn(prefix);
    return network.bits === 32 ? string(formatHost((1n << 32n) - sizeOf(network), 32)) : invalid();
  }),

  cidrsubnet: computing((prefix, extension, position) => {
    const network = networkIn(prefix);
    const subnet = narrowed(network, extension);
    const offset = asBigInt(position) * sizeOf(subnet);
    return offset < 0n || offset >= sizeOf(network)
      ? invalid()
      : string(formatNetwork({ ...subnet, start: network.start + offset }));
  }),

  cidrsubnets: computing((prefix, ...extensions) => {
    const network = networkIn(prefix);
    let free = network.start;
    const allocate = (extension: Value) => {
      const subnet = asInteger(extension) < 1 ? invalid() : narrowed(network, extension);
      const size = sizeOf(subnet);
      const start = ((free + size - 1n) / size) * size;
      free = start + size;
      return free > network.start + sizeOf(network) ? invalid() : formatNetwork({ ...subnet, start });
    };
    return textList(extensions.map(allocate));
  }),

  cidrcontains: computing((prefix, contained) => {
    const [outer, inner] = [networkIn(prefix), networkIn(contained, true)];
    if (outer.bits !== inner.bits) invalid();
    return bool(inner.start >= outer.start && inner.start + sizeOf(inner) <= outer.start + sizeOf(outer));
  }),
};
