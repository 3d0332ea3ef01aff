// The stub that `init` leaves in .terraform/terraform.tfstate.
import { command } from '../../model/command.ts';
import type { Gap, Reading } from '../../model/evidence.ts';
import { fromJson } from '../../model/json.ts';
import type { Place } from '../../model/place.ts';
import { named, say } from '../../model/text.ts';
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
  const pull = command('fetch', say`terraform state pull > pulled.tfstate`);
  if (type === 'local')
    return { what: say`The state is in ${{ place: { file: path ?? 'terraform.tfstate' } }}.`, commands: [pull] };
  if (type !== 's3' || !bucket || !key)
    return { what: say`The state lives in the ${named(type)} backend.`, commands: [pull] };
  const [where, object] = [{ foreign: bucket }, { foreign: key }];
  return {
    what: say`The state lives in s3://${where}/${object} (default workspace). A versioned bucket also has it from before the apply.`,
    commands: [
      pull,
      command('fetch', say`aws s3api list-object-versions --bucket ${where} --prefix ${object} --max-items 5`),
      command(
        'fetch',
        say`aws s3api get-object --bucket ${where} --key ${object} --version-id VERSION earlier.tfstate`,
      ),
    ],
  };
}
