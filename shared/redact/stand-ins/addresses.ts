// Stand-ins for IPv4 addresses. Networks stay aligned, and what lay within one still does, octet by octet.
import { memoize } from '../../model/collections.ts';

/** They are the same for everybody: any address, loopback, link-local, and masks. */
const UNIVERSAL = /^(?:0|127|169\.254|255)\./;
const PRIVATE = /^(?:10|172\.(?:1[6-9]|2\d|3[01])|192\.168)(?=\.)/;

const OCTETS = Array.from({ length: 255 }, (_, index) => index + 1);
/** Reserved ones first, which lead to nobody. */
const FIRST_OCTETS = [...OCTETS.slice(239, 254), ...OCTETS.slice(10, 126), ...OCTETS.slice(127, 168)];
const alignment = (octet: number): number => octet & -octet;

export function addressStandIns(): (address: string) => string {
  const below = memoize<Map<number, number>, string>(() => new Map());

  function octetOf(network: string, real: number): number {
    const given = below(network);
    const used = new Set(given.values());
    const candidates = network ? OCTETS.filter((octet) => alignment(octet) === alignment(real)) : FIRST_OCTETS;
    const octet = given.get(real) ?? candidates.find((candidate) => !used.has(candidate)) ?? 0;
    given.set(real, octet);
    return octet;
  }

  return (address) => {
    if (UNIVERSAL.test(address)) return address;
    const kept = PRIVATE.exec(address)?.[0].split('.').length ?? 0;
    const octets = address.split('.').map(Number);
    return octets.map((real, i) => (i < kept ? real : octetOf(octets.slice(0, i).join('.'), real))).join('.');
  };
}
