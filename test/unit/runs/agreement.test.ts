import { expect, test } from 'vitest';
import { diagnosisJson } from '../../../electron/cli/json/output.ts';
import { loadEvidence } from '../../../electron/open/load.ts';
import { investigate } from '../../../shared/explain/investigate.ts';
import { CASES, scratch } from '../../support/cases.ts';
import { applyText, COMPLETE, investigationOf, planText, stateText, verdicts } from '../../support/diagnose.ts';

const planOf = (line) => `x_role.a: Refreshing state... [id=a]\n\n${planText({ 'x_role.a': [line] })}`;
const APPLIED = applyText('x_role.a') + COMPLETE;
const stateOf = (serial, ttl) => stateText(serial, { 'x_role.a': { id: 'a', ttl } });
const open = (files) => investigationOf(scratch(files));

test('a state that holds a spelling which we do not know is still the one that the apply left', async () => {
  const { scene, overview } = await open({
    'b.txt': planOf('~ ttl = "hour" -> "fortnight"'),
    'apply.txt': APPLIED,
    'a.txt': planOf('~ ttl = "14 days" -> "fortnight"'),
    'now.tfstate': stateOf(2, '14 days'),
  });
  expect(scene.run).toMatchObject({ after: { serial: 2 }, superseded: false, plans: [{ place: { file: 'b.txt' } }] });
  expect(verdicts(diagnosisJson(overview))).toEqual(['perpetual-diff x_role.a normalized likely x_role.a.ttl']);
});

test('an old state alone is not taken for the new one', async () => {
  const { scene } = await open({ 'job.log': planOf('~ ttl = "1" -> "2"') + APPLIED, 'old.tfstate': stateOf(1, '1') });
  expect(scene.run).toMatchObject({ before: { serial: 1 }, after: undefined });
});

test('a plan for review, made again by the apply, is no change that came back', async () => {
  const plan = planOf('+ ttl = "60"');
  const { scenes, overview } = await open({ 'review.txt': plan, 'job.log': plan + APPLIED });
  expect([scenes.length, verdicts(overview)]).toEqual([1, []]);
});

test('the same idle diff beside an apply has come back', async () => {
  const plan = planOf('~ ttl = "5400" -> "90m"');
  const { scene, overview } = await open({ 'a.txt': plan, 'job.log': plan + APPLIED });
  expect(scene.run.nextPlans).toMatchObject([{ place: { file: 'a.txt' } }]);
  expect(overview.findings).toMatchObject([{ cause: 'normalized' }]);
});

test('a plan whose result the applied one starts from is older', async () => {
  const { scene } = await open({
    'job.log': planOf('~ ttl = "2" -> "3"') + APPLIED,
    'z.txt': planOf('~ ttl = "1" -> "2"'),
  });
  expect(scene.run).toMatchObject({ outcome: 'complete', nextPlans: [] });
});

test.each(CASES.filter(({ name }) => !name.startsWith('acme-')))(
  'file times say nothing in $name',
  async ({ workdir }) => {
    const evidence = await loadEvidence([workdir]);
    const texts = evidence.files.filter(({ path }) => /\.(txt|tfstate)$/.test(path));
    const [forwards, backwards] = [1, -1].map((step) => {
      const { overview } = investigate({
        ...evidence,
        files: texts.map((file, i) => ({ ...file, modified: step * i })),
      });
      return [overview.situation, verdicts(overview)];
    });
    expect(backwards).toEqual(forwards);
  },
);
