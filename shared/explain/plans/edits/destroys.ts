// The edits that keep a protected object.
import { attributeOf, attributesIn, blocksOf, literalText, type Expression } from '../../../config/syntax/tree.ts';
import type { DestroyVerdict } from '../../../diagnose/plans/verdict.ts';
import { addressed, attributed, listed, say } from '../../../model/text.ts';
import { isOlder } from '../../../model/tool.ts';
import { hasSensitive, isPrimitive } from '../../../model/value.ts';
import { isRekeyed } from '../../../trace/changes/moves.ts';
import { descend } from '../../../trace/origins/spots.ts';
import { isOwned } from '../../../trace/owned.ts';
import type { Scene } from '../../../trace/scene.ts';
import { fits } from '../../../values/compare.ts';
import { differences } from '../../../values/differences.ts';
import { addMoves, filesOf, partsOf, siteAt, type Rewrite } from './source.ts';
import { MOST_TRIALS, sceneWith } from './trial.ts';

/** What a literal was, if the whole that it is part of was `before` and is `after`. */
function earlier(literal: string, before: string, after: string): string | undefined {
  const at = literal ? after.indexOf(literal) : -1;
  const [start, end] = [after.slice(0, at), after.slice(at + literal.length)];
  const fitsIn =
    at >= 0 && before.length >= start.length + end.length && before.startsWith(start) && before.endsWith(end);
  return fitsIn ? before.slice(start.length, before.length - end.length) : undefined;
}

const spelled = (like: Expression, text: string): string =>
  like.is === 'literal' && like.value.kind !== 'string' ? text : JSON.stringify(text).replace(/[$%](?=\{)/g, '$&$&');

/** The old configuration is not at hand, so this looks for the one literal that gives the old value again. */
function undone(scene: Scene, { origin, originValues = [], victimValues = [] }: DestroyVerdict): Rewrite | undefined {
  const [contrast] = [...originValues, ...victimValues].filter(({ resource }) => resource === origin?.resource);
  if (!origin || !contrast || [contrast.from, contrast.to].some(({ value }) => hasSensitive(value))) return undefined;
  const [change] = differences(contrast.from.value, contrast.to.value);
  if (!change || !isPrimitive(change.before) || !isPrimitive(change.after)) return undefined;
  const [before, after] = [String(change.before.value), String(change.after.value)];
  const { configuration } = scene;
  const own = configuration.declaration(origin.resource)?.arguments.get(String(origin.path[0]))?.place;

  const files = [...configuration.texts.keys()].filter(
    (path) => isOwned({ file: path }) && /\.(?:tf|tofu|tfvars)$/.test(path),
  );
  const candidates = files.flatMap((path) => {
    const file = filesOf(configuration)(path);
    return file.body.flatMap((item) =>
      attributesIn(item).flatMap(({ expression, place }) =>
        partsOf(expression).flatMap((part) => {
          const literal = file.textOf(part) && literalText(part);
          const was = literal && earlier(literal, before, after);
          const variable = item.is === 'attribute' ? item.name : item.name === 'variable' ? item.labels[0] : undefined;
          const nearness =
            Number(path === own?.file && place.line === own.line) * after.length +
            (literal?.length ?? 0) +
            Number(Boolean(variable)) / 2;
          return was ? [{ patch: file.replace(part, spelled(part, was)), variable, nearness }] : [];
        }),
      ),
    );
  });
  const found = candidates
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_TRIALS)
    .find(({ patch, variable }) => {
      const edited = sceneWith(scene, [patch], variable);
      const given =
        edited &&
        descend(edited.evaluator('planned'), { resource: origin.resource, path: [...origin.path, ...change.path] });
      return given?.exact && fits(given.traced.value, change.before) === 'same';
    });
  return (
    found && {
      patches: [found.patch],
      says: say`To keep the object, put back the value that ${{ ref: origin }} was made with.`,
    }
  );
}

function ignored({ configuration }: Scene, { resource, attributes }: DestroyVerdict): Rewrite | undefined {
  const declaration = configuration.declaration(resource ?? '');
  const site = siteAt(configuration, declaration?.place);
  const names = [...new Set(attributes.map(([name]) => String(name)))];
  if (!site || !resource || names.length === 0 || names.includes('replace_triggered_by')) return undefined;
  const present = attributeOf(blocksOf(site.block.body, 'lifecycle')[0]?.body ?? [], 'ignore_changes')?.expression;
  const entries = [...(present?.is === 'tuple' ? present.items.map((item) => site.file.textOf(item)) : []), ...names];
  return {
    patches: [site.file.setLifecycle(site.block, 'ignore_changes', `[${entries.join(', ')}]`)],
    says: say`To keep the object, undo the change, or have ${addressed(resource)} ignore it: it then keeps its old ${listed(names.map(attributed))}.`,
  };
}

export function rewriteDestroy(
  scene: Scene,
  verdict: DestroyVerdict,
  told: DestroyVerdict[],
  tries: boolean,
): Rewrite | undefined {
  const moves = told.flatMap(({ move }) => move ?? []);
  if (moves.length > 0 && !isOlder(scene.run.tool.version, '1.1'))
    return {
      patches: [addMoves(scene.configuration, moves)],
      says: moves.some(isRekeyed)
        ? say`The plan would create its like under another key. If that is the same object, say that it has moved, and it is kept.`
        : say`Say that the object has moved, and it is kept.`,
    };
  return tries && verdict.cause === 'forced-replacement'
    ? (undone(scene, verdict) ?? ignored(scene, verdict))
    : undefined;
}
