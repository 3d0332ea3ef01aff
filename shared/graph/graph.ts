import type { Look } from '../model/analysis.ts';
import type { Action } from '../model/plan.ts';
import type { Ref } from '../model/ref.ts';
import type { Progress, Stage } from '../model/run.ts';

/** The stages that the graph switches between. */
export type GraphStage = 'prior' | 'planned' | 'actual';

/** The part that an attribute, or a whole instance, plays in a story or in the answer to a question. */
export type Role = 'origin' | 'victim' | 'both' | 'suspect' | 'trigger' | 'fallout' | 'asked' | 'root';

export interface ShortValue {
  stage: Stage | 'configured' | 'reread';
  /** Cut down to the part in which the stages differ. */
  text: string;
  /** `resolved` was planned as unknown, and `surprise` is the value that broke a promise. */
  tone: 'known' | 'unknown' | 'resolved' | 'surprise' | 'absent';
  /** One of the two values whose difference is the port's point. */
  contrasted: boolean;
}

/** A row of a card, where edges end. */
export interface Port {
  /** Its path is empty where a role belongs to the instance as a whole. */
  ref: Ref;
  role?: Role;
  /** A victim with no error: it goes stale or keeps changing. */
  silent?: boolean;
  /** "still holds the old value", "forces replacement"… */
  remark?: string;
  /** In order of time. */
  values: ShortValue[];
}

export interface Tally {
  instances: number;
  actions: Partial<Record<Action, number>>;
}

export interface Card {
  /** The address of an instance or a closed group; anything else for what is unnamed. */
  id: string;
  /** `unnamed` is what the evidence does not name: an unnamed victim, or a cause that is only suspected. */
  is: 'instance' | 'group' | 'unnamed';
  /** The open group that it lies in. */
  parent?: string;
  /** The lines above the title: modules that no frame shows, then the type. */
  context: string[];
  title: string;
  action: Action | null;
  progress?: Progress;
  /** What a closed group holds. */
  tally?: Tally;
  /** The ids of the findings whose victim is this card, or inside it. */
  findings: string[];
  ports: Port[];
}

/** An open module, `count` or `for_each`, drawn as a frame. */
export interface Group {
  id: string;
  parent?: string;
  title: string;
}

/** Where a link is attached: a card or an open group, and a card's port by position. */
export interface End {
  node: string;
  port?: number;
}

/** `suspected` joins a suspect to its victim: it must never pass for a fault line. */
export type LinkLook = Look | 'suspected';

/** One drawn line. It stands for several edges where groups are closed; `from` and `to` are then the first one's. */
export interface Link {
  from: Ref;
  to: Ref;
  tail: End;
  head: End;
  look: LinkLook;
  count: number;
}

/** What to draw, without positions. Plain JSON. */
export interface Graph {
  /** The same for as long as only groups are opened and closed. */
  subject: string;
  /** The story's headline, the answer to a question, or what the scope holds. */
  sentence: string;
  /** What a question was traced back to. */
  roots: Ref[];
  /** Whether its fault lines are all unknowns that should have propagated. Other causes have fault lines too. */
  missedUnknowns: boolean;
  /** Too large to open whole: it is first a list of modules and blocks with their counts, and only then a picture of edges. */
  isSurvey: boolean;
  cards: Card[];
  /** Outer before inner. */
  groups: Group[];
  links: Link[];
}
