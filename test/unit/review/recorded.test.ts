// Real plans, whose reasons are known from one control plan for each edit; see docs/accuracy.md.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { isData } from '../../../shared/model/address.ts';
import { scratch } from '../../support/cases.ts';
import { reviewIn } from '../../support/reviews.ts';

const ROOT = join(import.meta.dirname, '../../reviews');
const FORMS = { saved: 'tfplan', json: 'plan.json', text: 'plan.txt' };

const rows = readdirSync(ROOT).flatMap((name) => {
  const truth = JSON.parse(readFileSync(join(ROOT, name, 'expected.json'), 'utf8'));
  return Object.keys(FORMS).flatMap((form) => (truth.undecidableIn?.includes(form) ? [] : [[name, form, truth]]));
});

const managed = (changes: string[]) => changes.filter((address) => !isData(address));

test.each(rows)('%s, as %s', async (name, form, truth) => {
  const dir = scratch();
  const isKept = (path) => basename(path) === FORMS[form] || !Object.values(FORMS).includes(basename(path));
  if (form === 'saved') cpSync(join(ROOT, name, 'workdir/tfplan'), join(dir, 'tfplan'));
  else cpSync(join(ROOT, name, 'workdir'), dir, { recursive: true, filter: isKept });
  const review = await reviewIn(dir);

  const fits = (told, wanted) =>
    told.reason === wanted.reason && managed(told.changes).every((address) => wanted.changes.includes(address));
  expect(review.reasons.filter((told) => !truth.reasons.some((wanted) => fits(told, wanted)))).toEqual([]);
  expect(
    truth.reasons.filter((wanted) => !wanted.optional && !review.reasons.some((told) => fits(told, wanted))),
  ).toEqual([]);
  expect(new Set(managed(review.reasons.flatMap(({ changes }) => changes)))).toEqual(
    new Set(managed(truth.reasons.flatMap(({ changes }) => changes))),
  );
  expect(new Set(review.moves.map(({ from, to }) => ({ from, to })))).toEqual(new Set(truth.moves));
  const lossy = review.dangers.filter(({ losesData, resource }) => losesData && !truth.mayLoseData?.includes(resource));
  expect(lossy.map(({ resource }) => resource).sort()).toEqual(truth.losesData.toSorted());
  for (const secret of truth.secrets) expect(JSON.stringify(review)).not.toContain(secret);
});
