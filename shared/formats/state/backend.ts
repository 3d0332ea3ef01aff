// The stub that `init` leaves in .terraform/terraform.tfstate.
import type { Gap, Reading } from '../../model/evidence.ts';
import { fromJson } from '../../model/json.ts';
import type { Place } from '../../model/place.ts';
import { asObject, asString, entriesIn, objectsIn, type Json } from '../loose.ts';

export const isBackendStub = (json: Json): boolean =>
  'version' in json &&
  Boolean(json.backend ?? json.state_store) &&
  objectsIn(json.resources).length === 0 &&
  objectsIn(json.modules).every(({ resources }) => entriesIn(resources).length === 0);

export function readBackendStub(json: Json, place: Place): Reading {
  const backend = asObject(json.backend ?? json.state_store);
  const [type, settings] = [asString(backend.type) ?? 'remote', asObject(backend.config)];
  return {
    format: 'backend-stub',
    pieces: [{ is: 'backend', place, type, settings: fromJson(settings) }],
    problems: [],
    remedy: howToFetch(type, settings),
  };
}

/** Names only the settings that locate the state: others may be credentials. */
function howToFetch(type: string, settings: Json): Gap {
  const [bucket, key, path] = [settings.bucket, settings.key, settings.path].map(asString);
  const pull = 'terraform state pull > pulled.tfstate';
  if (type === 'local') return { what: `The state is in ${path ?? 'terraform.tfstate'}.`, commands: [pull] };
  if (type !== 's3' || !bucket || !key) return { what: `The state lives in the ${type} backend.`, commands: [pull] };
  return {
    what: `The state lives in s3://${bucket}/${key} (default workspace). A versioned bucket also has it from before the apply.`,
    commands: [
      pull,
      `aws s3api list-object-versions --bucket ${quote(bucket)} --prefix ${quote(key)} --max-items 5`,
      `aws s3api get-object --bucket ${quote(bucket)} --key ${quote(key)} --version-id VERSION earlier.tfstate`,
    ],
  };
}

const quote = (word: string): string => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
