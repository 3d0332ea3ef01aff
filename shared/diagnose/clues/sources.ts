// What kind of resource a value comes from, by its form. The forms are those of each type's page in its provider's docs.
import { uniqueBy } from '../../model/collections.ts';
import type { Name } from '../../model/strings.ts';
import { formatText, named, say, type Text } from '../../model/text.ts';
import { lostIn, type Shift } from './shifts.ts';

export interface NamedSource {
  /** The part of the old value that names it. */
  text: string;
  what: Text;
  /** Absent where the value names its kind only in the cloud's own words. */
  known?: { type: Name; attribute: Name };
}

const NAME = String.raw`[\w.@=+/:$-]*`;
const arn = (service: string, resource: string) => String.raw`arn:aws[\w-]*:${service}:[\w-]*:\w*:${resource}${NAME}`;
const id = (prefix: string) => String.raw`(?<![\w-])${prefix}-[\da-f]{8,17}\b`;
const vault = (kind: string) => String.raw`https://[\w-]+\.vault\.[\w.]+/${kind}/[\w-]+/[\da-f]{32}`;

/** The first that fits a piece of text is taken. */
// prettier-ignore
const FORMS = ([
  [vault('secrets'), 'azurerm_key_vault_secret', 'id'],
  [vault('keys'), 'azurerm_key_vault_key', 'id'],
  [vault('certificates'), 'azurerm_key_vault_certificate', 'id'],
  [String.raw`projects/[\w-]+/secrets/[\w-]+/versions/\d+`, 'google_secret_manager_secret_version', 'name'],
  [String.raw`projects/[\w-]+/global/instanceTemplates/[\w-]+`, 'google_compute_instance_template', 'self_link'],
  [arn('lambda', String.raw`function:[\w-]+:\d`), 'aws_lambda_function', 'qualified_arn'],
  [arn('lambda', 'layer:'), 'aws_lambda_layer_version', 'arn'],
  [arn('ecs', 'task-definition/'), 'aws_ecs_task_definition', 'arn'],
  [arn('batch', 'job-definition/'), 'aws_batch_job_definition', 'arn'],
  [arn('autoscaling', String.raw`scalingPolicy:[\w-]+:resource/`), 'aws_appautoscaling_policy', 'arn'],
  [arn('autoscaling', 'scalingPolicy:'), 'aws_autoscaling_policy', 'arn'],
  [arn('elasticloadbalancing', 'targetgroup/'), 'aws_lb_target_group', 'arn'],
  [arn('acm', 'certificate/'), 'aws_acm_certificate', 'arn'],
  [arn('iam', 'role/'), 'aws_iam_role', 'arn'],
  [arn('iam', 'user/'), 'aws_iam_user', 'arn'],
  [arn('iam', 'policy/'), 'aws_iam_policy', 'arn'],
  [arn('kms', 'key/'), 'aws_kms_key', 'arn'],
  [arn('dynamodb', String.raw`table/[\w.-]+/stream/`), 'aws_dynamodb_table', 'stream_arn'],
  [id('sg'), 'aws_security_group', 'id'],
  [id('subnet'), 'aws_subnet', 'id'],
  [id('vpc'), 'aws_vpc', 'id'],
  [id('lt'), 'aws_launch_template', 'id'],
  [id('eni'), 'aws_network_interface', 'id'],
  [id('rtb'), 'aws_route_table', 'id'],
  [id('i'), 'aws_instance', 'id'],
] as const).map(([source, type, attribute]) => ({ pattern: new RegExp(source, 'g'), known: { type, attribute } }));

/** Any other ARN, Azure id or Google name. What it captures is its kind. */
const GENERAL = [
  new RegExp(String.raw`arn:aws[\w-]*:([\w-]+):[\w-]*:\w*:(?:([a-z][a-zA-Z-]*)(?=[/:]\w))?${NAME}`, 'g'),
  /\/subscriptions\/[\w-]+\/[^\s"]*providers\/(\w+\.\w+\/\w+)\/[^\s"/]+(?:\/(\w+)\/[^\s"/]+)*/gi,
  /projects\/[\w-]+\/(?:global\/|(?:locations|regions|zones)\/[\w-]+\/)?(\w+)\/[\w.-]+/g,
];

export function sourcesNamedIn(shifts: readonly Shift[]): NamedSource[] {
  const sources = shifts.flatMap((shift) => {
    const found: NamedSource[] = [];
    const add = (source: NamedSource) => {
      if (!found.some(({ text }) => text.includes(source.text) || source.text.includes(text))) found.push(source);
    };
    for (const { pattern, known } of FORMS) {
      const what = say`the ${named(known.attribute)} of some ${named(known.type)}`;
      for (const [text] of lostIn(shift, pattern)) add({ text, what, known });
    }
    for (const [text, ...kind] of GENERAL.flatMap((pattern) => lostIn(shift, pattern)))
      add({ text, what: say`the identifier of some ${{ foreign: kind.filter(Boolean).join(' ') }} resource` });
    return found;
  });
  return uniqueBy(sources, ({ what }) => formatText(what));
}
