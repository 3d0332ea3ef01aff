import { LIMITS } from '../../model/limits.ts';
import { UNKNOWN, UNRECORDED, type Value } from '../../model/value.ts';
import { traverse } from '../evaluate/access.ts';
import { guarded, impure } from '../evaluate/annotated.ts';
import { isOpaque, lazy } from '../evaluate/collection.ts';
import { compute, invalid, undecided } from '../evaluate/compute.ts';
import { evaluate } from '../evaluate/expression.ts';
import { constant, failure, NOT_RECORDED } from '../evaluate/leaves.ts';
import { asText } from '../evaluate/primitives.ts';
import { spend, type Scope } from '../evaluate/scope.ts';
import type { Term } from '../evaluate/term.ts';
import { joinPaths } from '../modules/files.ts';
import { placesIn } from '../syntax/scanner.ts';
import { parseTemplate } from '../syntax/template.ts';

import type { Builtin, Family } from './builtin.ts';

/** Today's disk and machine prove nothing about the run, and neither does today's clock about the plan's. */
const UNRECORDED_INPUTS = [
  ...['file', 'fileexists', 'fileset', 'filebase64', 'filemd5', 'filesha1', 'filesha256', 'filesha512'],
  ...['filebase64sha256', 'filebase64sha512', 'abspath', 'pathexpand', 'plantimestamp'],
];
export const UNKNOWN_UNTIL_APPLY = ['timestamp', 'uuid', 'bcrypt'];

/** What a template costs of its expression's budget, which ends one that includes itself. */
const TEMPLATE_COST = LIMITS.elements / 5000;

const recordingUse =
  (builtin: Builtin): Builtin =>
  (terms, site) =>
    impure(builtin(terms, site), { name: site.name, arguments: terms, place: site.place });

const giving = (value: Value): Builtin =>
  recordingUse((terms) => {
    const result = compute(terms, () => value);
    return value.kind === 'unknown' && result.head.kind === 'unrecorded'
      ? undecided([result], [constant(UNKNOWN)])
      : result;
  });

/** A template sees only the variables that are passed to it. */
function render(
  text: string | undefined,
  file: string,
  [source = invalid(), variables = invalid()]: Term[],
  scope: Scope,
): Term {
  const { templates } = scope.setting.program;
  if (text !== undefined && !templates.has(text)) templates.set(text, parseTemplate(text, placesIn(file, text)));
  const template = text === undefined ? undefined : templates.get(text);
  if (!template || variables.head.kind === 'unknown' || !spend(scope, TEMPLATE_COST))
    return compute([source, variables], () => UNRECORDED);
  const resolve: Scope['resolve'] = ({ root, accesses }, inner) =>
    traverse(variables.at(root) ?? failure([variables.outline()]), accesses, inner);
  return guarded(lazy(() => evaluate(template, { ...scope, resolve, bound: new Map() }))(), [source]);
}

const textOf = (term = NOT_RECORDED): string | undefined => (isOpaque(term) ? undefined : asText(term.head));

export const OUTSIDE: Family = {
  ...Object.fromEntries(UNRECORDED_INPUTS.map((name) => [name, giving(UNRECORDED)])),
  ...Object.fromEntries(UNKNOWN_UNTIL_APPLY.map((name) => [name, giving(UNKNOWN)])),

  templatestring: (terms, { place, scope }) => render(textOf(terms[0]), place.file, terms, scope),
  templatefile: recordingUse((terms, { scope }) => {
    const { tree, texts } = scope.setting.program;
    const path = textOf(terms[0]);
    const file = path === undefined || path.startsWith('/') ? '' : joinPaths(tree.root.module.directory, path);
    return render(texts.get(file), file, terms, scope);
  }),
};
