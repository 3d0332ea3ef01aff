// What the names of attributes say of how they move, with any provider.
import { lastName } from '../../model/path.ts';
import type { Ref } from '../../model/ref.ts';
import type { ChangedAttribute } from '../../runs/standing.ts';
import { differences } from '../../values/differences.ts';
import { followsContent } from '../offenders.ts';

const LABELS = /^(tags|tags_all|labels|annotations)$/;

export const isLabelling = ({ name, before, after }: ChangedAttribute): boolean =>
  LABELS.test(name) ||
  (name === 'metadata' && differences(before, after).every(({ path }) => path.some((step) => LABELS.test(`${step}`))));

/** Kubernetes gives an object a new resourceVersion with each write: see its API conventions, "Concurrency Control". */
export const countsWrites = (attribute: Ref): boolean => /^resource_?version$/i.test(lastName(attribute.path));

export const movesWith = (attribute: Ref, edit: ChangedAttribute): boolean =>
  countsWrites(attribute) || (followsContent(lastName(attribute.path)) && !isLabelling(edit));

/** Whether an argument is what its object holds, as against a setting of it. */
export const isContent = (name: string): boolean =>
  /^(content|source|filename|values?|(binary_|string_)?data|secret|body|payload|spec|manifest)(_|$)/.test(name);
