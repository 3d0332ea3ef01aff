// A kept analysis is gzipped lines of JSON: first all that is small, then a line for each resource and one for the
// edges into each. A large run then reopens without parsing what nobody looks at.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import { groupBy } from '../../shared/model/collections.ts';
import type { Address } from '../../shared/model/address.ts';
import type { Analysis, Edge, Resource, ResourceSummary } from '../../shared/model/analysis.ts';
import { slices } from './slices.ts';

/** An analysis whose bulk is decoded on demand. */
export interface LazyAnalysis {
  head: Omit<Analysis, 'resources' | 'edges'>;
  summaries: ResourceSummary[];
  /** By its position among the summaries. */
  resource(index: number): Resource;
  edgesInto(address: Address): Edge[];
  whole(): Analysis;
}

// eslint-disable-next-line @typescript-eslint/no-unused-vars
export const summaryOf = ({ stages, drift, ...summary }: Resource): ResourceSummary => summary;

/** `digest` stands for the values alone, wherever they were read. */
export async function pack({ resources, edges, ...head }: Analysis): Promise<{ bytes: Uint8Array; digest: string }> {
  const into = groupBy(edges, ({ to }) => to.resource);
  const line = (json: unknown) => Buffer.from(`${JSON.stringify(json)}\n`);
  const lines = [
    line({ head: { ...head, notes: [] }, summaries: resources.map(summaryOf), readers: [...into.keys()] }),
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

  const { head, summaries, readers }: Pick<LazyAnalysis, 'head' | 'summaries'> & { readers: Address[] } = line(0);
  const edgeLines = new Map(readers.map((address, index) => [address, 1 + summaries.length + index]));
  const resource = (index: number): Resource => line(1 + index);
  const edgesInto = (address: Address): Edge[] => {
    const index = edgeLines.get(address);
    return index === undefined ? [] : line(index);
  };
  const whole = () => ({ ...head, resources: summaries.map((_, i) => resource(i)), edges: readers.flatMap(edgesInto) });
  return { head, summaries, resource, edgesInto, whole };
}
