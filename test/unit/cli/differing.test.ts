import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { differingParts } from '../../../electron/cli/differing.ts';
import { object, sequence, string, UNKNOWN, UNRECORDED } from '../../../shared/model/value.ts';

const SECRET = 'thistlebargeheron';
const script = (release) => `#!/bin/sh\nlogin --with ${SECRET}\ndeploy ${release}\n`;
const setting = (name, value) => object(Object.entries({ name: string(name), value: string(value) }));
const shown = (before, after) =>
  differingParts({
    resource: null,
    path: [],
    from: { stage: 'planned', value: before },
    to: { stage: 'actual', value: after },
  })
    .flatMap(({ texts }) => texts)
    .join(' -> ');

it.each([
  ['is unknown', UNKNOWN],
  ['is not recorded', UNRECORDED],
])('a script is not shown where the other side %s', (_, other) => {
  expect(shown(other, string(script('v2')))).toMatch(/-> "#!\/bin…"$/);
  expect(shown(other, sequence([setting('boot', btoa(script('v2')))]))).toContain('value = "#!/bin…"');
});

it('an ARN is shown whole where the other side is unknown', () => {
  const arn = 'arn:aws:ecs:us-east-1:100000000001:service/render/worker';
  expect(shown(string(arn), UNKNOWN)).toContain(arn);
});

it('base64 inside a text is compared by what it spells', () => {
  const [before, after] = ['v1', 'v2'].map((release) => string(`content: ${btoa(script(release))}\n`));
  expect(shown(before, after)).toBe('"… v1\\n\\n" -> "… v2\\n\\n"');
});

it('of an archive, only the end is shown', () => {
  const [before, after] = ['v1', 'v2'].map((release) => gzipSync(script(release)).toString('base64'));
  expect(shown(string(before), string(after))).toBe(`"…${before.slice(-12)}" -> "…${after.slice(-12)}"`);
});

it('words that were added do not bring out their neighbours', () => {
  const text = shown(
    string(`login --with ${SECRET} --as deployer`),
    string(`login --with new ${SECRET} more --as deployer`),
  );
  expect(text).toMatch(/new.*more/);
  expect(text).not.toContain(SECRET);
});

it.each(['list', undefined])('blocks that only changed places (%s) are shown where they first part', (type) => {
  const items = [setting('REGION', 'north'), setting('UPSTREAM', SECRET)];
  const text = shown(sequence(items, type), sequence(items.toReversed(), type));
  expect(text).toMatch(/REGION.* -> .*UPSTREAM/);
  expect(text).not.toContain(SECRET);
});
