// An invalid count or for_each, where the error is all that there is.
import { UNKNOWN_UNTIL_APPLY } from '../../config/functions/outside.ts';
import { parseNative } from '../../config/syntax/body.ts';
import { mentionsIn, type Mention } from '../../config/syntax/mentions.ts';
import { blockOf, isData, moduleOf, parseAddress } from '../../model/address.ts';
import type { Diagnostic } from '../../model/apply.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Cause, Suspect } from '../../model/finding.ts';
import type { Hop, Ref } from '../../model/ref.ts';
import { named, say, those } from '../../model/text.ts';
import { isPrimitive } from '../../model/value.ts';
import type { Scene } from '../../trace/scene.ts';
import { settlePlanBy } from './gaps.ts';
import type { Reported } from './instances.ts';
import type { InstancesVerdict } from './verdict.ts';

const NO_RESOURCE = new Set(['var', 'local', 'module', 'each', 'count', 'path', 'terraform', 'tofu']);

/** What a mention reads, if it is of a resource. */
function refIn(mention: Mention, prefix: string): Ref | undefined {
  const names = mention.filter((step) => step !== null);
  const length = names[0] === 'data' ? 3 : 2;
  if (names.length < length || NO_RESOURCE.has(names[0] ?? '')) return undefined;
  return { resource: prefix + names.slice(0, length).join('.'), path: names.slice(length, length + 1) };
}

const suspectOf = (origin: Ref): Suspect =>
  isData(origin.resource)
    ? {
        cause: 'deferred-read',
        origin,
        reason: say`It is read only during the apply if it waits for a depends_on, or for an argument that is unknown.`,
      }
    : { cause: 'unknown-input', origin, reason: say`It may be unknown while its resource is created or replaced.` };

export function judgeQuoted(
  scene: Scene,
  { failure, quotation, source }: Reported,
  errors: Diagnostic[],
): InstancesVerdict {
  const { argument: by, why, block } = failure;
  const resource = block ? blockOf(block) : (quotation?.block ?? null);
  const written = parseNative('', quotation?.code ?? '').body.filter((item) => item.name === by);
  const { references, calls } = mentionsIn(written);
  const known = new Set(quotation?.values.flatMap(({ expression, value }) => (isPrimitive(value) ? [expression] : [])));
  const open = uniqueBy(references, String).filter((mention) => !known.has(mention.join('.')));
  const [only, second] = open;
  const module = moduleOf(resource ?? '');
  // A file in a directory is a module's, and the addresses inside it lack their start.
  const isPlaced = block !== undefined || !/[/\\]/.test(source?.file ?? '/');
  const read = only && !second ? refIn(only, module && `${module}.`) : undefined;
  const call = only ? undefined : calls.find(({ name }) => UNKNOWN_UNTIL_APPLY.includes(name))?.name;

  const isManaged = read && parseAddress(read.resource)?.mode === 'managed';
  const cause: Cause | null =
    why === 'sensitive' ? 'sensitive-input' : call ? 'impure-input' : why && isManaged ? 'unknown-input' : null;
  const origin = cause && isPlaced && read?.path.length ? read : null;
  const [is, name] = only && !second && cause && isPlaced ? only : [];
  const suspects = (cause || !isPlaced ? [] : open)
    .flatMap((mention) => refIn(mention, module && `${module}.`) ?? [])
    .map(suspectOf);
  const hops: Hop[] = [
    ...(name && (is === 'var' || is === 'local')
      ? [{ is, module: parseAddress(resource ?? '')?.module ?? [], name } as const]
      : []),
    ...(origin ? [{ is: 'attribute' as const, ref: origin }] : []),
    ...(resource
      ? [{ is: 'meta' as const, block: resource, name: by, place: source, expression: written[0]?.text }]
      : []),
  ];
  return {
    kind: 'invalid-instances',
    resource,
    attributes: [[by]],
    by,
    cause,
    confidence: cause ? 'likely' : 'undetermined',
    origin,
    hops,
    call,
    suspects,
    grounds: those(
      why === 'sensitive' && say`The error says that the ${named(by)} is sensitive.`,
      origin
        ? say`The line that the error quotes reads nothing but ${{ ref: origin }}.`
        : say`The error quotes one line, and not where its values come from.`,
      !isPlaced && say`It does not say which module the block is in.`,
    ),
    settle: settlePlanBy(scene),
    targets: origin && cause === 'unknown-input' ? [origin.resource] : [],
    waits: [],
    errors,
  };
}
