// The types that hold data, or that cannot be made again. Names are as each provider's documentation lists them.
import { typeOf, type Address } from '../model/address.ts';

const KNOWN = {
  aws: `db_instance db_snapshot db_cluster_snapshot rds_cluster rds_global_cluster docdb_cluster docdbelastic_cluster
    neptune_cluster redshift_cluster redshiftserverless_namespace dynamodb_table dynamodb_global_table dynamodb_table_item
    keyspaces_keyspace keyspaces_table timestreamwrite_database timestreamwrite_table qldb_ledger elasticache_cluster
    elasticache_replication_group elasticache_serverless_cache memorydb_cluster elasticsearch_domain opensearch_domain
    opensearchserverless_collection s3_bucket s3_directory_bucket s3tables_table s3tables_table_bucket glacier_vault
    backup_vault ebs_volume ebs_snapshot efs_file_system fsx_lustre_file_system fsx_windows_file_system
    fsx_ontap_file_system fsx_ontap_volume fsx_openzfs_file_system fsx_openzfs_volume lightsail_database lightsail_disk
    sqs_queue kinesis_stream kinesis_video_stream kinesis_firehose_delivery_stream msk_cluster msk_serverless_cluster
    mq_broker cloudwatch_log_group cloudwatch_log_stream cloudtrail_event_data_store prometheus_workspace kms_key
    kms_external_key kms_replica_key cloudhsm_v2_cluster acmpca_certificate_authority secretsmanager_secret
    cognito_user_pool directory_service_directory ecr_repository ecrpublic_repository codecommit_repository
    codeartifact_repository glue_catalog_database athena_database`,
  azurerm: `storage_account storage_container storage_share storage_queue storage_table storage_data_lake_gen2_filesystem
    managed_disk snapshot netapp_volume mssql_server mssql_database mssql_managed_instance mssql_managed_database
    sql_server sql_database postgresql_server postgresql_database postgresql_flexible_server
    postgresql_flexible_server_database mysql_server mysql_database mysql_flexible_server mysql_flexible_database
    mariadb_server mariadb_database cosmosdb_account cosmosdb_sql_database cosmosdb_sql_container cosmosdb_mongo_database
    cosmosdb_mongo_collection cosmosdb_table cosmosdb_cassandra_keyspace cosmosdb_cassandra_table redis_cache
    kusto_cluster kusto_database synapse_sql_pool search_service servicebus_namespace servicebus_queue servicebus_topic
    servicebus_subscription eventhub eventhub_namespace log_analytics_workspace application_insights key_vault
    key_vault_key key_vault_managed_hardware_security_module recovery_services_vault data_protection_backup_vault
    container_registry resource_group`,
  google: `sql_database_instance sql_database alloydb_cluster spanner_instance spanner_database bigtable_instance
    bigtable_table bigquery_dataset bigquery_table firestore_database redis_instance redis_cluster storage_bucket
    compute_disk compute_region_disk compute_snapshot filestore_instance pubsub_topic pubsub_subscription
    cloud_tasks_queue logging_project_bucket_config kms_crypto_key kms_key_ring secret_manager_secret
    privateca_certificate_authority artifact_registry_repository sourcerepo_repository project`,
  kubernetes: `persistent_volume persistent_volume_v1 persistent_volume_claim persistent_volume_claim_v1 namespace
    namespace_v1`,
  vault: 'mount transit_secret_backend_key pki_secret_backend_root_cert',
  postgresql: 'schema',
  kafka: 'topic',
  github: 'repository',
  gitlab: 'project',
  mongodbatlas: 'cluster advanced_cluster',
  digitalocean: 'database_cluster database_db',
  tls: 'private_key',
};

const TYPES = new Set(
  Object.entries(KNOWN).flatMap(([provider, names]) => names.split(/\s+/).map((name) => `${provider}_${name}`)),
);
/** These lists are too full for a guess to add to them: it would take a route table for data. */
const LISTED = /^(?:aws|azurerm|google|kubernetes)_/;
const BY_NAME = /(?<!route|routing)_(?:database|table|bucket|volume|disk|queue|stream|file_?system)(?:_v\d)?$/;

export function holdsData(address: Address): boolean {
  const type = typeOf(address);
  return TYPES.has(type) || (!LISTED.test(type) && BY_NAME.test(type));
}
