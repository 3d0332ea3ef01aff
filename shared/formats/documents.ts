// The formats that are one JSON document.
import { command } from '../model/command.ts';
import type { Format, Reading } from '../model/evidence.ts';
import { Refusal } from '../model/limits.ts';
import type { Place } from '../model/place.ts';
import type { State } from '../model/state.ts';
import { say } from '../model/text.ts';
import { asArray, asObject, type Json } from './loose.ts';
import { readPlanJson } from './plan/json.ts';
import { isBackendStub, readBackendStub } from './state/backend.ts';
import { readLegacyState } from './state/legacy.ts';
import { readShownState } from './state/shown.ts';
import { readStoredState } from './state/stored.ts';

interface DocumentFormat {
  matches(json: Json): boolean;
  read(json: Json, place: Place): Reading;
}

const has = (json: Json, ...keys: string[]): boolean => keys.some((key) => key in json);

const stateAs =
  (format: Format, read: (json: Json, place: Place) => State) =>
  (json: Json, place: Place): Reading => {
    const state = read(json, place);
    return { format, tool: state.tool, pieces: [state], problems: [] };
  };

/** The first that matches wins. */
const DOCUMENTS: DocumentFormat[] = [
  { matches: (json) => has(json, 'encrypted_data') && has(json, 'encryption_version'), read: readEncrypted },
  {
    matches: (json) =>
      has(json, 'planned_values', 'resource_changes') || (has(json, 'format_version') && has(json, 'configuration')),
    read: readPlanJson,
  },
  {
    matches: (json) =>
      has(json, 'format_version') &&
      (has(json, 'values') || Object.keys(json).every((key) => /^(format|terraform)_version$/.test(key))),
    read: stateAs('state-json', readShownState),
  },
  { matches: isBackendStub, read: readBackendStub },
  {
    matches: (json) => json.version === 4 && has(json, 'lineage', 'serial', 'terraform_version', 'resources'),
    read: stateAs('state', readStoredState),
  },
  {
    matches: (json) =>
      [1, 2, 3].some((version) => version === json.version) &&
      (has(json, 'lineage', 'serial') ||
        asArray(json.modules).some((module) => has(asObject(module), 'resources', 'outputs'))),
    read: stateAs('state', readLegacyState),
  },
  {
    matches: (json) => has(json, 'version') && has(json, 'lineage') && has(json, 'serial'),
    read: (json) => {
      throw new Refusal(
        `state version ${JSON.stringify(json.version)} is not one that we know; open the output of "terraform show -json"`,
      );
    },
  },
];

export const readDocument = (json: Json, place: Place): Reading | undefined =>
  DOCUMENTS.find(({ matches }) => matches(json))?.read(json, place);

function readEncrypted(json: Json): Reading {
  const [what, line] = has(json, 'lineage', 'serial')
    ? [say`state`, say`tofu show -json > state.json`]
    : [say`plan`, say`tofu show -json PLAN_FILE > plan.json`];
  return {
    format: 'encrypted',
    tool: { name: 'tofu' },
    pieces: [],
    problems: [],
    remedy: {
      what: say`OpenTofu encrypted this ${what}. Print it where the key is at hand.`,
      commands: [command('fetch', line)],
    },
  };
}

/** How the formats above begin, for a document that does not parse. */
const BEGINNINGS: [RegExp, Format][] = [
  [/"encrypted_data"|"key_provider\./, 'encrypted'],
  [/"format_version"[^{]{0,200}"values"/, 'state-json'],
  [/"format_version"[^{]{0,200}"(terraform_version|variables|planned_values|resource_changes)"/, 'plan-json'],
  [/"version"\s*:\s*\d+\s*,\s*"(terraform_version|serial|lineage|modules|backend)"/, 'state'],
];

export const intendedFormat = (text: string): Format | undefined =>
  BEGINNINGS.find(([beginning]) => beginning.test(text.slice(0, 4096)))?.[1];
