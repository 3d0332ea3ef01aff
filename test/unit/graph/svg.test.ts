import { expect, test } from 'vitest';
import { graphSvg } from '../../../shared/graph/svg.ts';
import { open, openCase, stateOf } from './support.ts';

const textsOf = (svg: string) => [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text);

test('the picture of a story needs nothing else, and numbers its notes by their position', async () => {
  const { analysis, overview } = await openCase('ledger-table-consumers');
  const [{ id, story, origin }] = overview.findings;
  const notes = [
    { id: 'a', on: { resource: 'aws_sns_topic.findings', path: [] }, text: 'Not on the path' },
    { id: 'b', on: origin, text: 'Empty until the stream is on' },
    { id: 'c', on: { finding: id }, text: 'Seen twice' },
  ];
  const svg = await graphSvg({ ...analysis, notes }, story);
  expect(textsOf(svg)).toEqual(
    expect.arrayContaining(['stream_arn', '▲ starts here', 'policy', '✕ fails here', '2', '3']),
  );
  expect(textsOf(svg)).not.toContain('1');
  expect(svg).toContain('.look-missed');
  expect(svg).not.toMatch(/href|url\(|@import|<script/);
  const unset = [...svg.matchAll(/var\((--\w+)\)/g)].filter(([, token]) => !svg.includes(`${token}:`));
  expect(unset).toEqual([]);
});

test('text from the files stays text', async () => {
  const key = '</text><img onerror=x>&';
  const { analysis } = await open(stateOf([[undefined, 'r', [key]]]));
  const on = { resource: analysis.resources[0].address, path: [] };
  const svg = await graphSvg({ ...analysis, notes: [{ id: 'a', on, text: '</title><img>\u0000' }] });
  expect(svg).not.toContain('<img');
  expect(svg).not.toContain('\u0000');
  expect(textsOf(svg)).toContain('r[&#34;&#60;/text&#62;&#60;img onerror=x&#62;&#38;&#34;]');
});
