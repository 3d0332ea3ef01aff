// What the configuration in estate/ holds in one tenant, before a release, as planned and after it.
import { createHash } from 'node:crypto';

export const PER_TENANT = 50;
export const PASSWORD = 'Zq7vTk2mWx9pLr4c';

const QUEUES = Array.from({ length: 23 }, (_, i) => `q${i}`).sort();
const hash = (text) => createHash('md5').update(text).digest('hex');

/** A release is 1 or 2. The provider counts up `latest_version` only as it applies, which is the fault. */
function tenantAt(tenant, release, applied) {
  const module = `module.tenant["${tenant}"]`;
  const tags = { Environment: 'prod', Project: 'juniper', Tenant: tenant };
  const instance = (type, name, key, reads, attributes) => {
    const address = `${module}.${type}.${name}${key ? `["${key}"]` : ''}`;
    const id = `${name}-${hash(address).slice(0, 12)}`;
    const value = {
      arn: `arn:cloud:${name}:north-1:482910375561:${id}`,
      description: '',
      encryption: [{ algorithm: 'AES256', enabled: true, rotation_days: null }],
      etag: hash(id),
      id,
      name: `${tenant}-${key ?? name}`,
      region: 'north-1',
      tags,
      tags_all: { ...tags, provisioner: 'terraform' },
      timeouts: null,
      ...attributes,
    };
    const secrets = ['password', 'database_url'].filter((secret) => secret in value);
    return { module, type, name, key, address, value, secrets, reads: reads.map((block) => `module.tenant.${block}`) };
  };

  const [image, password] = [`image-${release}`, `${PASSWORD}-${tenant}`];
  const template = instance('cloud_template', 'web', undefined, [], { image, latest_version: applied });
  const database = instance('cloud_database', 'main', undefined, [], { password });
  const queues = QUEUES.map((key) =>
    instance('cloud_queue', 'jobs', key, [], { retention: 7 * release, updated_at: `2025-03-0${applied}T10:00:00Z` }),
  );
  return [
    template,
    // Its apply is refused, so it stays as it was.
    instance('cloud_group', 'web', undefined, ['cloud_template.web'], {
      image: applied === 1 ? image : 'image-1',
      launch: `${template.value.id}:1`,
    }),
    database,
    instance('cloud_service', 'api', undefined, ['cloud_database.main', 'cloud_queue.jobs'], {
      database_url: `postgres://app:${password}@${database.value.id}/app`,
      queues: queues.map(({ value }) => value.arn),
    }),
    ...queues,
    ...queues.map(({ key, value }) =>
      instance('cloud_alarm', 'backlog', key, ['cloud_queue.jobs'], {
        name: `${value.name}-backlog`,
        policy: JSON.stringify({ Action: 'queue:Read', Resource: value.arn }),
      }),
    ),
  ];
}

export function instancesOf({ name, release }) {
  const [planned, actual] = [tenantAt(name, release, 1), tenantAt(name, release, release)];
  return tenantAt(name, 1, 1).map(({ value, ...instance }, i) => ({
    ...instance,
    prior: value,
    planned: planned[i].value,
    actual: actual[i].value,
    changes: JSON.stringify(value) !== JSON.stringify(planned[i].value),
  }));
}
