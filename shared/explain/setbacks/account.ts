// What every account of an error is made of.
import type { Diagnostic } from '../../model/apply.ts';
import type { Failure } from '../../model/failure.ts';
import type { Setback } from '../../model/finding.ts';
import { addressed, listed, say, type Text } from '../../model/text.ts';
import type { Scene } from '../../trace/scene.ts';
import type { Incident } from './incidents.ts';

/** `message` is the error's own words, unless it is given: as null where they add nothing. */
export type Account = Pick<Setback, 'headline' | 'advice' | 'edits'> &
  Partial<Pick<Setback, 'commands'>> & { message?: string | null };

type Told<Is extends Failure['is']> = Incident<Failure & { is: Is }>;
export type Teller<Is extends Failure['is']> = (incident: Told<Is>, scene: Scene) => Account;

const DONE = { create: 'created', read: 'read', update: 'updated', delete: 'destroyed' } as const;

export const subjectOf = ({ resources }: Incident): Text => listed(resources.map(addressed));

/** `aws_x.y could not be created`, without a full stop. */
export function failing(incident: Incident): Text {
  const { resources, doing, errors } = incident;
  if (resources.length > 0) return say`${subjectOf(incident)} ${doing ? say`could not be ${DONE[doing]}` : 'failed'}`;
  const provider = errors.find((error) => error.provider)?.provider;
  return provider ? say`The provider ${{ provider }} could not be set up` : say`A step failed`;
}

export const wordsOf = ({ summary, detail }: Diagnostic): string => `${summary}\n${detail}`.trim();
