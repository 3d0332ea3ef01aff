import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConsole } from '../../../../shared/formats/console/read.ts';
import { CASES } from '../../../support/cases.ts';

export const pasted = (name: string) => readFileSync(join(import.meta.dirname, '../../../pastes', name), 'utf8');
export const PASTES = JSON.parse(pasted('index.json'));

/** The console files of the recorded runs, except those saved as JSON. */
export const RECORDED = CASES.flatMap(({ name, workdir }) =>
  readdirSync(workdir)
    .filter((file) => /^(plan|apply|replan)\.txt$/.test(file))
    .map((file) => ({ name: `${name}/${file}`, text: readFileSync(join(workdir, file), 'utf8') }))
    .filter(({ text }) => !text.startsWith('{')),
);

export const piecesOf = (text: string) => readConsole(text, 'paste.txt')?.pieces ?? [];
export const plansOf = (text: string) => piecesOf(text).filter((piece) => piece.is === 'plan');
export const appliesOf = (text: string) => piecesOf(text).filter((piece) => piece.is === 'apply');
export const diagnosticsOf = (text: string) => appliesOf(text).flatMap(({ diagnostics }) => diagnostics);
export const breachesOf = (text: string) => diagnosticsOf(text).flatMap(({ breaches }) => breaches);

/** Everything that a text says, decoded, without where and when it says it. */
export const meaningOf = (text: string) =>
  JSON.parse(
    JSON.stringify(piecesOf(text), (key, value) => {
      if (['line', 'endLine', 'detail', 'started', 'ended'].includes(key)) return undefined;
      return typeof value === 'function' ? value() : value instanceof Map ? [...value] : value;
    }),
  );

export const finalPlanError = (address: string, problem = '.a: was known, but now unknown') => `
Error: Provider produced inconsistent final plan

When expanding the plan for ${address} to include new values learned so far
during apply, provider "aws" produced an invalid new value for
${problem}.

This is a bug in the provider, which should be reported in the provider's own
issue tracker.
`;

export const updateOf = (body: string) => `
  # aws_x.y will be updated in-place
  ~ resource "aws_x" "y" {${body}
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`;
