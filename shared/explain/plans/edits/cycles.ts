// The edits that open a loop.
import { attributeOf, blocksOf, nameOf, type Attribute, type Block } from '../../../config/syntax/tree.ts';
import type { CycleVerdict } from '../../../diagnose/plans/verdict.ts';
import { addressed, named, say } from '../../../model/text.ts';
import { tanglesAmong, type Link } from '../../../trace/changes/loops.ts';
import { isDependsOn } from '../../../trace/changes/waits.ts';
import type { Scene } from '../../../trace/scene.ts';
import { withoutEntries } from './depends-on.ts';
import { siteAt, type Rewrite, type SourceFile } from './source.ts';
import { sceneWith } from './trial.ts';

type Arguments = [name: string, value: string][];

interface Separate {
  type: string;
  /** The argument that names the owner. */
  owner: string;
  arguments(rule: Block, file: SourceFile): Arguments | undefined;
}

const written = (items: Attribute[], file: SourceFile): Arguments =>
  items.map(({ name, expression }) => [name, file.textOf(expression)]);
const ownArguments = ({ body }: Block) => body.filter((item) => item.is === 'attribute');

/** A rule of its own has one source, where an inline one has lists of them. */
function groupRule(rule: Block, file: SourceFile): Arguments | undefined {
  const groups = attributeOf(rule.body, 'security_groups');
  const rest: Arguments = [
    ['type', `"${rule.name}"`],
    ...written(
      ownArguments(rule).filter((item) => item !== groups),
      file,
    ),
  ];
  if (!groups) return rest;
  if (rest.some(([name]) => name === 'self' || name.endsWith('cidr_blocks'))) return undefined;
  const [only, second] = groups.expression.is === 'tuple' ? groups.expression.items : [];
  const list = file.textOf(groups.expression);
  return only && !second
    ? [...rest, ['source_security_group_id', file.textOf(only)]]
    : [['count', `length(${list})`], ...rest, ['source_security_group_id', `tolist(${list})[count.index]`]];
}

const GROUP_RULE: Separate = { type: 'aws_security_group_rule', owner: 'security_group_id', arguments: groupRule };

/** Nested blocks that can be resources of their own; from the AWS provider's documentation. */
const SEPARATE: Record<string, Separate | undefined> = {
  'aws_security_group.ingress': GROUP_RULE,
  'aws_security_group.egress': GROUP_RULE,
  'aws_iam_role.inline_policy': {
    type: 'aws_iam_role_policy',
    owner: 'role',
    arguments: (rule, file) => written(ownArguments(rule), file),
  },
};

/** All blocks of the type go: an owner that keeps some inline would remove the others in every apply. */
function movedOut({ configuration }: Scene, { hop }: Link): Rewrite | undefined {
  const site = siteAt(configuration, hop?.place);
  if (!site || hop?.is !== 'attribute') return undefined;
  const { file, block } = site;
  const [kind, [type, name]] = [String(hop.ref.path[0]), block.labels];
  const separate = SEPARATE[`${type}.${kind}`];
  const rules = blocksOf(block.body, kind);
  const isPlain = block.body.every(
    (item) =>
      item.name !== 'count' &&
      item.name !== 'for_each' &&
      (nameOf(item) !== kind || rules.some((rule) => rule === item)),
  );
  if (!separate || !isPlain) return undefined;
  const provider = written(
    ownArguments(block).filter((item) => item.name === 'provider'),
    file,
  );
  const resources = rules.map((rule, i) => {
    const own = separate.arguments(rule, file);
    const all: Arguments | undefined = own && [...provider, ...own, [separate.owner, `${type}.${name}.id`]];
    const width = Math.max(...(all ?? []).map(([argument]) => argument.length));
    const lines = all?.map(([argument, value]) => `  ${argument.padEnd(width)} = ${value}\n`);
    return (
      lines &&
      `resource "${separate.type}" "${name}_${kind}${rules.length > 1 ? `_${i + 1}` : ''}" {\n${lines.join('')}}`
    );
  });
  if (!resources.every((resource) => resource !== undefined)) return undefined;
  return {
    patches: [...rules.map((rule) => file.remove(rule)), file.add(resources, block)],
    says: say`Move the ${named(kind)} blocks of ${addressed(hop.ref.resource)} into ${named(separate.type)} resources, which are made after both ends exist. Import any that exist already.`,
  };
}

function narrowed({ configuration }: Scene, { hop, on }: Link): Rewrite | undefined {
  const patch = hop && isDependsOn(hop) && withoutEntries(configuration, hop, [on.name]);
  const says = say`Take ${addressed(on.name)} out of this depends_on. If something there really has to wait, give that one resource a reference to what it needs.`;
  return patch ? { patches: [patch], says } : undefined;
}

/** The link to cut: the best one that an edit can cut so that no loop is left, or else the best. */
export function cutLoop(
  scene: Scene,
  { cuts }: CycleVerdict,
  tries: boolean,
): (CycleVerdict['cuts'][number] & { rewrite?: Rewrite }) | undefined {
  for (const cut of tries ? cuts : []) {
    const rewrite = narrowed(scene, cut.link) ?? movedOut(scene, cut.link);
    const vertices = [...((rewrite && sceneWith(scene, rewrite.patches))?.configuration.vertices().values() ?? [])];
    const names = new Set(cuts.map(({ link }) => link.from.name));
    const isFree = tanglesAmong(vertices).every((tangle) => ![...tangle].some(({ name }) => names.has(name)));
    if (vertices.length > 0 && isFree) return { ...cut, frees: true, rewrite };
  }
  return cuts.find(({ link }) => siteAt(scene.configuration, link.hop?.place)) ?? cuts[0];
}

export function rewriteOrder({ configuration }: Scene, { order }: CycleVerdict): Rewrite | undefined {
  if (!order) return undefined;
  const [late, early] = [order.late, order.early].map((address) =>
    siteAt(configuration, configuration.declaration(address)?.place),
  );
  if (late)
    return {
      patches: [late.file.setLifecycle(late.block, 'create_before_destroy', 'true')],
      says: say`Give ${addressed(order.late)} create_before_destroy too. Its old and its new object then exist side by side for a moment, so they need different names.`,
    };
  return (
    early && {
      patches: [early.file.setLifecycle(early.block, 'create_before_destroy', 'false')],
      says: say`Turn off create_before_destroy on ${addressed(order.early)} for this one apply. It is then gone until its successor is made.`,
    }
  );
}
