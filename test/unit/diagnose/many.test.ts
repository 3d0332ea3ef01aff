import { expect, test } from 'vitest';
import { errorText, overviewOf, stateText, verdicts } from '../../support/diagnose.ts';

const names = (amount) => Array.from({ length: amount }, (_, i) => `n${i}`);

/** An apply that counted up the `rev` of a hundred instances, all of which one victim reads. */
function afterAll(expression, was, now) {
  const all = names(100);
  const change = (address, before, after) => ({
    address,
    mode: 'managed',
    type: address.split('.')[0],
    name: address.split('.')[1],
    change: { actions: ['update'], before, after },
  });
  const resource_changes = [
    ...all.map((name) => change(`x_db.${name}`, { size: 1, rev: 1 }, { size: 2, rev: 1 })),
    change('x_app.victim', { size: 1, text: was }, { size: 2, text: was }),
  ];
  return overviewOf({
    'main.tf': `
      ${all.map((name) => `resource "x_db" "${name}" { size = 2 }`).join('\n')}
      locals { revs = [${all.map((name) => `x_db.${name}.rev`)}] }
      resource "x_app" "victim" {
        size = 2
        text = "v\${${expression}}"
      }`,
    'plan.json': JSON.stringify({ format_version: '1.2', terraform_version: '1.5.7', resource_changes }),
    'apply.txt': errorText('x_app.victim', `.text: was cty.StringVal("${was}"), but now cty.StringVal("${now}")`),
    'terraform.tfstate': stateText(2, {
      ...Object.fromEntries(all.map((name) => [`x_db.${name}`, { size: 2, rev: 2 }])),
      'x_app.victim': { size: 1, text: was },
    }),
  });
}

test('the one origin that matters is found among a hundred that changed', async () => {
  const overview = await afterAll('0 * sum(local.revs) + local.revs[77]', 'v1', 'v2');
  expect(verdicts(overview)).toEqual(['inconsistent-plan x_app.victim missed-unknown proven x_db.n77.rev']);
  expect(overview.findings[0].headline).not.toContain('not all named');
});

test('of a hundred origins twenty are named, and each says that there are more', async () => {
  const { findings } = await afterAll('sum(local.revs)', 'v100', 'v200');
  expect(findings.map(({ origin }) => origin.resource)).toEqual(names(20).map((name) => `x_db.${name}`));
  for (const { headline } of findings) expect(headline).toContain('one of 100 such attributes');
});

test('edits are tried for the first twenty counts that cannot be planned, and the rest are told in words', async () => {
  const all = names(25);
  const count = (name) => `count = x_db.${name}.id != null ? 1 : 0`;
  const { findings } = await overviewOf({
    'main.tf': all
      .map((name) => `resource "x_db" "${name}" {}\nresource "x_app" "${name}" {\n${count(name)}\n}\n`)
      .join(''),
    'plan.txt': all
      .map(
        (name, i) =>
          `\nError: Invalid count argument\n\n  on main.tf line ${4 * i + 3}, in resource "x_app" "${name}":\n  ${4 * i + 3}: ${count(name)}\n\nThe "count" value depends on resource attributes that cannot be determined until apply.\n`,
      )
      .join(''),
  });
  expect(findings.map(({ origin }) => origin.resource)).toEqual(all.map((name) => `x_db.${name}`));
  expect(findings.map(({ advice }) => advice.edits?.length > 0)).toEqual(all.map((_, i) => i < 20));
});
