// What can be done in the configuration about a result that differs from its plan. Often it is nothing.
import { followsContent } from '../../diagnose/offenders.ts';
import { argumentOf, declarationOf, type Symptom } from '../../diagnose/verdict.ts';
import { typeOf } from '../../model/address.ts';
import type { Contrast } from '../../model/finding.ts';
import { lastName } from '../../model/path.ts';
import { say, type Text } from '../../model/text.ts';
import { hasSensitive, type Value } from '../../model/value.ts';
import { isBlank } from '../../values/compare.ts';
import { equivalence } from '../../values/equivalence.ts';

/** Names that services keep for what they generate. */
const GENERATED = /^(?:id|arn|uid|status|state|etag|self_link|created\w*|creation_\w+)$|_(?:at|on|timestamp)$/;

const isMasked = (value: Value) => hasSensitive(value) || (value.kind === 'string' && /^\*{3,}$/.test(value.value));
export const isHidden = ({ from, to }: Contrast): boolean => isMasked(from.value) || isMasked(to.value);

/** See `computed_fields` in the documentation of `kubernetes_manifest`. */
function computedFields({ values: [first] }: Symptom): Text {
  const isEntry = /^(labels|annotations)$/.test(String(first?.path.at(-2)));
  const path = first?.path.slice(1, isEntry ? -1 : undefined) ?? [];
  const field = path.length > 0 ? say`${{ path }}` : say`the field that the error names`;
  if (first && path.length > 0 && equivalence(first.from.value, first.to.value) === 'spelling')
    return say`Write ${field} as the cluster returns it, which means the same. Listing it in computed_fields, beside the default metadata.labels and metadata.annotations, also works.`;
  return say`If the cluster sets ${field}, add it to the resource's computed_fields, beside metadata.labels and metadata.annotations, which are the default.`;
}

/** Undefined where no edit can help: the value is the service's own, or hidden, or we do not know which it is. */
export function editForResult(symptom: Symptom): Text | undefined {
  const { resource, attribute, values } = symptom;
  if (typeOf(resource ?? '') === 'kubernetes_manifest' && attribute === 'object') return computedFields(symptom);
  const [first] = values;
  if (!first || first.path.length === 0 || isHidden(first)) return undefined;
  const [{ path }, was, now] = [first, first.from.value, first.to.value];
  const name = lastName(path);
  const isSet = argumentOf(symptom) !== undefined;
  if ((!isSet || path.length > 1) && (GENERATED.test(name) || (followsContent(name) && !isBlank(was))))
    return undefined;
  if (was.kind === 'null')
    return say`If the resource takes ${{ path }} as an argument, give it the value that came back.`;
  if (!isSet && declarationOf(symptom)) return undefined;
  const edit =
    now.kind === 'null'
      ? isBlank(was)
        ? say`leave it out instead of giving it an empty value`
        : say`check that the service takes it here, and leave it out if not`
      : say`write it as the API returns it`;
  return isSet ? say`Where you set ${{ path }}, ${edit}.` : say`If you set ${{ path }}, ${edit}.`;
}
