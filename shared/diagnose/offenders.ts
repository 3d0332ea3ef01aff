import { typeOf } from '../model/address.ts';
import type { Cause } from '../model/finding.ts';
import { startsWith } from '../model/path.ts';
import type { Ref } from '../model/ref.ts';
import type { Version } from '../model/strings.ts';
import { isOlder } from '../model/tool.ts';

/** A fault that a public tracker records. It adds a link or a warning, and never decides a verdict. */
interface Offender {
  type: RegExp;
  /** A member of a block comes after a dot. */
  attributes: string[];
  cause: Cause;
  /** The source: issues of a GitHub repository. */
  repository: string;
  issues: number[];
  fixedIn?: string;
}

const AWS = 'hashicorp/terraform-provider-aws';
const AZURE = 'hashicorp/terraform-provider-azurerm';
const GOOGLE = 'hashicorp/terraform-provider-google';
const CORE = 'hashicorp/terraform';

const entry = (
  type: string,
  attributes: string,
  cause: Cause,
  repository: string,
  issues: number[],
  fixedIn?: string,
): Offender => ({
  type: new RegExp(`^(${type})$`),
  attributes: attributes.split(' '),
  cause,
  repository,
  issues,
  fixedIn,
});

// prettier-ignore
const OFFENDERS = [
  entry('aws_appautoscaling_policy', 'arn', 'missed-unknown', AWS, [7963], '2.30.0'),
  entry('aws_launch_template', 'latest_version default_version', 'missed-unknown', AWS, [22264, 22280]),
  entry('aws_s3_bucket_object', 'version_id', 'missed-unknown', AWS, [1696, 14899]),
  entry('aws_ssm_parameter', 'version', 'missed-unknown', AWS, [12213, 42594, 42841]),
  entry('azurerm_key_vault_secret', 'id version', 'missed-unknown', AZURE, [3129, 8745, 25264]),
  entry('azurerm_app_service', 'identity', 'missed-unknown', AZURE, [4532, 9893]),
  entry('google_storage_bucket_object', 'md5hash generation crc32c', 'missed-unknown', GOOGLE, [20552]),
  entry('helm_release', 'metadata', 'missed-unknown', 'hashicorp/terraform-provider-helm', [1093], '2.10.0'),
  entry('kubernetes_.*', 'metadata.resource_version', 'missed-unknown', 'hashicorp/terraform-provider-kubernetes', [1315]),
  entry('vault_kv_secret_v2', 'metadata.version metadata.created_time', 'missed-unknown', 'hashicorp/terraform-provider-vault', [2452]),
  entry('rke_cluster', 'client_cert certificates', 'missed-unknown', 'rancher/terraform-provider-rke', [281]),
  entry('aws_.*', 'tags_all', 'unstable-replan', AWS, [19583], '5.0.0'),
  entry('aws_.*', 'tags_all', 'provider-config', AWS, [30801, 43448]),
  entry('aws_autoscaling_group', 'availability_zones', 'unstable-replan', AWS, [10107]),
  entry('aws_autoscaling_group', 'mixed_instances_policy', 'unstable-replan', AWS, [34543], '5.37.0'),
  entry('aws_instance', 'user_data', 'unstable-replan', AWS, [34225]),
  entry('google_dns_record_set', 'rrdatas', 'unstable-replan', GOOGLE, [12043]),
  entry('google_storage_bucket_object', 'detect_md5hash', 'unstable-replan', GOOGLE, [842, 18618]),
  entry('azurerm_monitor_diagnostic_setting', 'log', 'unknown-block', CORE, [25600, 25182]),
  entry('kubernetes_manifest', 'object', 'provider-result', 'hashicorp/terraform-provider-kubernetes', [1418, 1572]),
  entry('datadog_integration_aws_account', 'metrics_config', 'provider-result', 'DataDog/terraform-provider-datadog', [2904, 2908]),
  entry('aws_autoscaling_group', 'tags', 'reordered', AWS, [13469], '2.64.0'),
  entry('aws_ecs_task_definition', 'container_definitions', 'reordered', AWS, [35792], '5.37.0'),
  entry('aws_.*', 'policy', 'reordered', AWS, [11801, 21968]),
  entry('azurerm_backup_protected_vm', 'resource_group_name source_vm_id', 'normalized', AZURE, [18281]),
  entry('vault_jwt_auth_backend', 'oidc_client_secret', 'not-persisted', 'hashicorp/terraform-provider-vault', [768]),
  entry('aws_autoscaling_group', 'target_group_arns load_balancers', 'contested', AWS, [14540]),
  entry('aws_security_group', 'ingress egress', 'contested', CORE, [8129, 37337]),
];

/** Not for a version of the provider that has the fix: what it does wrong is another fault. */
export const offenderOf = ({ resource, path }: Ref, cause: Cause, version?: Version): Offender | undefined =>
  OFFENDERS.find(
    ({ type, attributes, fixedIn, ...offender }) =>
      offender.cause === cause &&
      type.test(typeOf(resource)) &&
      attributes.some((name) =>
        startsWith(
          path.filter((step) => typeof step === 'string'),
          name.split('.'),
        ),
      ) &&
      (!fixedIn || !version || isOlder(version, fixedIn)),
  );

export const issueUrls = ({ repository, issues }: Pick<Offender, 'repository' | 'issues'>): string[] =>
  issues.map((issue) => `https://github.com/${repository}/issues/${issue}`);

const MOVES_WITH_CONTENT =
  /(^|_)(version(_id)?|revision(_id)?|generation|serial|etag|hash|checksum|digest|fingerprint|md5\w*|sha\d+\w*|crc32c?|size|outputs?|(last_)?(modified|updated)(_\w+)?|qualified_\w*arn)($|_)/;

/** Whether an attribute's name says that it moves with its object's content. */
export const followsContent = (attribute: string): boolean => MOVES_WITH_CONTENT.test(attribute);
