// Writes the working directory of a failed apply, of any size.
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { instancesOf, PASSWORD, PER_TENANT } from './instances.js';
import { errorOf, planOf, progressOf, PROVIDER, stateOf, VERSION } from './records.js';

/** One tenant in so many gets the new release, so the findings grow with the run. */
const RELEASED = 20;

const isVictim = ({ type, changes }) => changes && type === 'cloud_group';

const record = (level, text) => `2025-03-02T10:00:00.000Z ${`[${level}]`.padEnd(7)} ${text}\n`;

/** Most of a real trace is the graph's walk, and the graph printed between its steps. */
function chatterOf({ address, module, reads }, round) {
  const vertex = `vertex ${JSON.stringify(address)}`;
  return [
    record('TRACE', `dag/walk: ${vertex} is waiting for "${reads[0] ?? 'module.tenant'} (expand)"`),
    record('TRACE', `terraform.contextPlugins: Schema for provider "${PROVIDER}" is in the global cache`),
    record('TRACE', `nodeModuleVariable: evaluating ${module}.var.tags`),
    record('DEBUG', `ReferenceTransformer: ${JSON.stringify(address)} references: [${reads.join(' ')}]`),
    record('TRACE', `Completed graph transform ${round} with new graph:`),
    `  ${address} - *terraform.NodeApplyableResourceInstance\n`,
    record('TRACE', `${vertex}: starting visit (*terraform.NodeApplyableResourceInstance)`),
  ].join('');
}

const stepOf = (one) =>
  isVictim(one)
    ? record('ERROR', `vertex ${JSON.stringify(one.address)} error: Provider produced inconsistent final plan`)
    : record('DEBUG', `${one.address}: applying the planned Update change`) +
      record('TRACE', `vertex ${JSON.stringify(one.address)}: visit complete`);

function writeLog(path, instances, megabytes) {
  const start = [`Terraform version: ${VERSION}`, 'CLI args: []string{"terraform", "apply", "tfplan"}'];
  writeFileSync(path, start.map((text) => record('INFO', text)).join(''));
  appendFileSync(path, record('DEBUG', 'Starting graph walk: walkApply'));
  for (let [bytes, round] = [0, 0]; bytes < megabytes * 2 ** 20; round++) {
    const first = (round * 1000) % instances.length;
    const text = instances
      .slice(first, first + 1000)
      .map((one) => chatterOf(one, round))
      .join('');
    appendFileSync(path, text);
    bytes += text.length;
  }
  appendFileSync(
    path,
    instances
      .filter(({ changes }) => changes)
      .map(stepOf)
      .join(''),
  );
}

/** Gives the victims. The origin of each is the `latest_version` of the template beside it. */
export function makeRun(directory, size, logMegabytes) {
  const tenants = Array.from({ length: size / PER_TENANT }, (_, i) => ({
    name: `t${i}`,
    release: i % RELEASED === 0 ? 2 : 1,
  }));
  const instances = tenants.flatMap(instancesOf);
  const victims = instances.filter(isVictim);
  const finished = instances.filter((one) => one.changes && !isVictim(one));
  const settings = tenants.map(({ name, release }) => [name, { image: `image-${release}`, retention: 7 * release }]);
  const variables = { tenants: { value: Object.fromEntries(settings) }, password: { value: PASSWORD } };
  const write = (name, text) => writeFileSync(join(directory, name), text);
  cpSync(join(import.meta.dirname, 'estate'), directory, { recursive: true });
  write('terraform.tfstate.backup', stateOf(instances, 'prior', 1));
  write('plan.json', planOf(instances, variables));
  write('apply.txt', [...finished.map(progressOf), ...victims.map(errorOf)].join(''));
  write('terraform.tfstate', stateOf(instances, 'actual', 2));
  writeLog(join(directory, 'debug.log'), instances, logMegabytes);
  return victims.map(({ address }) => address);
}
