// A saved plan of 0.12 or later: a zip that holds the changes, the state and the configuration.
import type { Reading } from '../../model/evidence.ts';
import { Refusal } from '../../model/limits.ts';
import type { Place } from '../../model/place.ts';
import type { Plan } from '../../model/plan.ts';
import { parseProvider } from '../../model/tool.ts';

import { checkInstances, toolOf } from '../identity.ts';
import { asObject, asString, objectsIn, parseDocument } from '../loose.ts';
import { memoize } from '../../model/collections.ts';
import { readStoredState } from '../state/stored.ts';
import type { Zip } from '../zip.ts';
import { readChange, readOutput, valueIn, type Later } from './binary-changes.ts';
import { Message } from './message.ts';

/** Enough changes to meet a provider that is not built in, whose registry tells the tool. */
const SAMPLED = 500;
const FORMAT_VERSION = 3;
const MANIFEST = 'tfconfig/modules.json';
const LOCK_FILE = '.terraform.lock.hcl';
const DEFERRALS = [
  'unknown',
  'instance_count_unknown',
  'resource_config_unknown',
  'provider_config_unknown',
  'absent_prereq',
  'deferred_prereq',
];

const decoder = new TextDecoder();

export function readBinaryPlan(zip: Zip, place: Place): Reading {
  const problems: string[] = [];
  const later: Later = (decode, fallback) =>
    memoize(() => {
      try {
        return decode();
      } catch (error) {
        const problem = `Part of this plan cannot be read: ${(error as Error).message}.`;
        if (!problems.includes(problem)) problems.push(problem);
        return fallback;
      }
    });

  const root = new Message(zip.read((name) => name === 'tfplan').get('tfplan'));
  if (root.number(1) !== FORMAT_VERSION) throw new Refusal('its plan is damaged, or of a version that we do not know');
  checkInstances(root.count(3));
  const changesAt = (field: number) =>
    later(() => root.messages(field).flatMap((entry) => readChange(entry, later)), []);
  const plan: Plan = {
    is: 'plan',
    form: 'binary',
    place,
    tool: toolOf(
      root.string(14),
      root.messages(3, SAMPLED).map((change) => ({ provider: parseProvider(change.string(8) ?? '') })),
    ),
    timestamp: root.string(21),
    errored: root.number(20) === 1,
    changes: changesAt(3),
    drift: changesAt(18),
    deferred: later(
      () =>
        root.messages(27).flatMap((entry) => {
          const reason = DEFERRALS[entry.message(1).number(1) ?? 0];
          return readChange(entry.message(2), later).map((change) => ({ ...change, reason }));
        }),
      [],
    ),
    outputs: later(() => root.messages(4).map(readOutput), []),
    variables: new Map(root.messages(2).map((entry) => [entry.string(1) ?? '', valueIn(entry.message(2))])),
    priorState: later(() => {
      const state = zip.read((name) => name === 'tfstate').get('tfstate');
      return state && readStoredState(asObject(parseDocument(decoder.decode(state))), place);
    }, undefined),
    texts: later(() => textsOf(zip), new Map()),
  };
  return { format: 'plan-binary', tool: plan.tool, pieces: [plan], problems };
}

/** The paths are only keys: nothing is ever read from them or written to them. */
function textsOf(zip: Zip): Map<string, string> {
  const members = zip.read((name) => name.startsWith('tfconfig/') || name === LOCK_FILE);
  const modules = members.has(MANIFEST) ? objectsIn(parseDocument(decoder.decode(members.get(MANIFEST)))) : [];
  const directories = new Map(modules.map(({ Key, Dir }) => [Key, (asString(Dir) ?? '.').replaceAll('\\', '/')]));
  const texts = new Map<string, string>();
  for (const [name, bytes] of members) {
    const [, key, file] = /^tfconfig\/m-([^/]*)\/([^/]+)$/.exec(name) ?? [];
    const directory = file && directories.get(key);
    if (directory) texts.set(`${directory}/${file}`.replace(/^\.\//, ''), decoder.decode(bytes));
    if (name === LOCK_FILE) texts.set(name, decoder.decode(bytes));
  }
  if (modules.length > 0) texts.set('.terraform/modules/modules.json', JSON.stringify({ Modules: modules }));
  return texts;
}
