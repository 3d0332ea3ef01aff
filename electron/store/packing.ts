// A kept analysis is gzipped lines of JSON: first all that is small, then a line for each resource and one for the
// edges into each. A large run then reopens without parsing what nobody looks at.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import type { Address } from '../../shared/model/address.ts';
import type { Analysis, Edge, Resource, ResourceSummary } from '../../shared/model/analysis.ts';
import { groupBy } from '../../shared/model/collections.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { upgradeEdge, upgradeHead, VERSION, type Head, type HeadV1 } from '../../shared/model/upgrade.ts';
import { slices } from './slices.ts';

/** An analysis whose bulk is decoded on demand. */
export interface LazyAnalysis {
  head: Head;
  summaries: ResourceSummary[];
  /** By its position among the summaries. */
  resource(index: number): Resource;
  /** The instances that have edges into them. */
  readers: Address[];
  edgesInto(address: Address): Edge[];
  whole(): Analysis;
}

// eslint-disable-next-line @typescript-eslint/no-unused-vars
export const summaryOf = ({ stages, drift, delays, ...summary }: Resource): ResourceSummary => summary;

/** `digest` stands for the values alone, wherever they were read. */
export async function pack({ resources, edges, ...head }: Analysis): Promise<{ bytes: Uint8Array; digest: string }> {
  const into = groupBy(edges, ({ to }) => to.resource);
  const line = (json: unknown) => Buffer.from(`${JSON.stringify(json)}\n`);
  const lines = [
    line({
      version: VERSION,
      head: { ...head, notes: [] },
      summaries: resources.map(summaryOf),
      readers: [...into.keys()],
    }),
  ];
  const hash = createHash('sha256');
  await slices(resources, (resource) => {
    lines.push(line(resource));
    const values = Object.entries(resource.stages).map(([stage, { value }]) => [stage, value]);
    hash.update(JSON.stringify([resource.address, resource.action, values]));
  });
  await slices(into.values(), (edges) => lines.push(line(edges)));
  return { bytes: await promisify(gzip)(Buffer.concat(lines)), digest: hash.digest('hex') };
}

export function unpack(bytes: Uint8Array): LazyAnalysis {
  const text = gunzipSync(bytes, { chunkSize: 1 << 20 });
  const starts = [0];
  for (let end = text.indexOf(10); end >= 0; end = text.indexOf(10, end + 1)) starts.push(end + 1);
  const line = (index: number) => JSON.parse(text.toString('utf8', starts[index], starts[index + 1]));

  const {
    version = 1,
    summaries,
    readers,
    ...first
  }: { version?: number; head: Head & HeadV1; summaries: ResourceSummary[]; readers: Address[] } = line(0);
  if (version > VERSION) throw new Refusal('This run was kept by a newer Faultline: upgrade to open it.');
  const head = version === 1 ? upgradeHead(first.head) : first.head;
  const edgeLines = new Map(readers.map((address, index) => [address, 1 + summaries.length + index]));
  const resource = (index: number): Resource => line(1 + index);
  const edgesInto = (address: Address): Edge[] => {
    const index = edgeLines.get(address);
    const edges = index === undefined ? [] : line(index);
    return version === 1 ? edges.map(upgradeEdge) : edges;
  };
  const whole = () => ({ ...head, resources: summaries.map((_, i) => resource(i)), edges: readers.flatMap(edgesInto) });
  return { head, summaries, resource, readers, edgesInto, whole };
}
