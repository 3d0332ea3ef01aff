// "Already exists". An import is right only where the object is not Terraform's own already.
import { importBlock } from '../../config/refactoring.ts';
import { typeOf, type Address } from '../../model/address.ts';
import { indexBy, memoize, memoizeWeakly } from '../../model/collections.ts';
import { terraform } from '../../model/command.ts';
import type { Instance, Run, Stage } from '../../model/run.ts';
import { addressed, named, say, type Text } from '../../model/text.ts';
import { isOlder } from '../../model/tool.ts';
import { children, NULL } from '../../model/value.ts';
import type { Scene } from '../../trace/scene.ts';
import { failing, type Account, type Teller } from './account.ts';

/** The types whose import ID is their name, by the "Import" section of each one's documentation. */
const IMPORTED_BY_NAME = new RegExp(
  `^(${[
    'aws_(iam_(role|user|group|instance_profile)|s3_bucket|cloudwatch_log_group|dynamodb_table|ecr_repository)',
    'aws_(ssm_parameter|lambda_function|key_pair|kms_alias|db_(subnet|parameter)_group|eks_cluster)',
    'google_storage_bucket|kubernetes_namespace(_v1)?|github_repository|postgresql_(role|database)',
  ].join('|')})$`,
);
const NAMING = ['name', 'bucket', 'path'];
/** One name can be had once in each of these. */
const SCOPE = /^(region|location|zone|project|namespace|backend|database|schema)$|_(id|name)$/;

const stringsOf = (instance: Instance | undefined, stage: Stage) =>
  new Map(
    children(instance?.at(stage)?.value ?? NULL).flatMap(([name, value]) =>
      value.kind === 'string' && !value.sensitive ? [[String(name), value.value] as const] : [],
    ),
  );

const nameIn = (strings: Map<string, string>) => NAMING.map((name) => strings.get(name)).find(Boolean);

const heldBy = (instance: Instance) =>
  stringsOf(instance, instance.progress === 'finished' && instance.action !== 'delete' ? 'planned' : 'prior');

/** The instances of a type, by their ids and their names. */
const holdersIn = memoizeWeakly(({ instances }: Run) =>
  memoize((type: string) =>
    indexBy(
      [...instances.values()].filter(({ address }) => address.includes(type) && typeOf(address) === type),
      (instance) => [heldBy(instance)].flatMap((held) => [held.get('id'), nameIn(held)]),
    ),
  ),
);

/** Another instance of its type that has the id of the error, or its name in the same place. */
function holderOf({ run }: Scene, resource: Address, id?: string): Instance | undefined {
  const [type, wanted] = [typeOf(resource), stringsOf(run.instances.get(resource), 'planned')];
  const isSame = (held: Map<string, string>) =>
    id !== undefined && held.has('id')
      ? held.get('id') === id
      : nameIn(wanted) !== undefined &&
        nameIn(held) === nameIn(wanted) &&
        [...wanted].every(([name, value]) => !SCOPE.test(name) || (held.get(name) ?? value) === value);
  return [id, nameIn(wanted)]
    .flatMap((text) => (text === undefined ? [] : (holdersIn(run)(type).get(text) ?? [])))
    .find((other) => other.address !== resource && isSame(heldBy(other)));
}

function clashOf(scene: Scene, resource: Address, id?: string): Text | undefined {
  const own = scene.run.instances.get(resource)?.change;
  if (own?.action === 'replace' && own.createBeforeDestroy)
    return say`create_before_destroy makes the new object while the old one still has its name. Give the new one another name, or take create_before_destroy off.`;
  const holder = holderOf(scene, resource, id);
  if (!holder) return undefined;
  const other = addressed(holder.address);
  if (holder.action !== 'delete')
    return say`${other} has that name too. Unless it is in another account or region, give one of the two another name: an import would make both manage one object.`;
  return holder.progress === 'finished'
    ? say`${other} had that name, and this apply has destroyed it since. A new plan creates the object anew.`
    : say`${other} has that name, and is to be destroyed. To keep the object, add a moved block from it to ${addressed(resource)}.`;
}

export const exists: Teller<'exists'> = (incident, scene): Account => {
  const { failure, errors, resources, doing } = incident;
  const { tool } = scene.run;
  const [resource] = resources;
  const headline = say`${failing(incident)}: ${doing === 'update' ? 'what it is to become' : 'it'} already exists.`;
  if (!resource || (doing && doing !== 'create'))
    return { headline, advice: say`Choose another name, or remove the object that has this one if nothing needs it.` };
  const clash = clashOf(scene, resource, failure.id);
  if (clash) return { headline, advice: clash };

  const nameOf = (address: Address) => nameIn(stringsOf(scene.run.instances.get(address), 'planned'));
  const imports = errors.flatMap(({ resource: to = resource, failure: own }) =>
    own?.is === 'exists'
      ? [{ to, id: own.id ?? (IMPORTED_BY_NAME.test(typeOf(to)) ? (own.name ?? nameOf(to)) : undefined) }]
      : [],
  );
  const lookUp = imports.every(({ id }) => id)
    ? failure.id
      ? say` The ID is the one in the error.`
      : []
    : say` For ID, see "Import" in the documentation of ${named(typeOf(resource))}.`;
  const choice = say`It is not in this state. If another configuration manages it, choose another name. If it belongs here, import it`;
  const commands = imports.map(({ to, id }) =>
    terraform(tool, 'import', say`import ${addressed(to)} ${id ? { foreign: id } : 'ID'}`),
  );
  if (isOlder(tool.version, '1.5')) return { headline, advice: say`${choice}.${lookUp}`, commands };
  const blocks = imports.map(({ to, id = 'ID' }) => importBlock(to, id));
  const place = { file: `${tool.directory ? `${tool.directory}/` : ''}imports.tf` };
  return {
    headline,
    advice: say`${choice} with this block${tool.version ? '' : ' (from version 1.5)'}, and see that the plan does not replace it.${lookUp}`,
    edits: [{ place, before: '', after: blocks.join('\n') }],
  };
};
