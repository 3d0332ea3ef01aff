// Finds the edit behind each difference. Differences that trace to one named value share it.
import { blockOf } from '../model/address.ts';
import { groupBy, maxBy, memoize, uniqueBy } from '../model/collections.ts';
import { formatPath, overlaps, type Path } from '../model/path.ts';
import { formatHop, type Hop, type Ref } from '../model/ref.ts';
import { say, type Text } from '../model/text.ts';
import { formatValue, isUnshown, primitiveText, type Value } from '../model/value.ts';
import { ownedLine } from '../trace/owned.ts';
import { readAnew, sourceOf, startingAt } from './causes.ts';
import type { Cause, Ground, Symptom } from './ground.ts';
import { hasWords, hunksOf, spells, wordsIn, type Hunk } from './hunks.ts';
import type { Setting } from './setting.ts';
import { supplying, suspectsOf, type Suspect } from './suspects.ts';
import { holderOf, witnessesOf, type Witnesses } from './witnesses.ts';

/** A part of a named value that may have been edited. */
interface Lead {
  suspect: Suspect;
  holder: string;
  /** From the top of the named value. */
  path: Path;
  /** Tells apart the edits to one named value: what it gains, what it loses, and each `setting` that changes. */
  kind: Hunk['kind'];
  setting?: string;
  key: string;
}

/** One hunk of a symptom, with its leads. */
interface Question {
  at: Ref;
  symptom: Symptom;
  hunk: Hunk;
  /** They supply the text that is new. */
  firm: Lead[];
  /** They have a say, and nothing shows them to be as they were. */
  loose(): Lead[];
}

/** An expression that is nothing but a named value. */
const PLAIN = /^(?:[\w-]+\s*=\s*)?(?:var|local)\.[\w.-]+$/;

const isCollection = ({ kind }: Value) => kind === 'object' || kind === 'sequence';
const spelled = ({ key, path }: Lead) => `${key} ${formatPath(path)}`;

/** `inner` is the part of it that supplies the hunk, where that is known. */
function leadOf(suspect: Suspect, hunk: Hunk, inner?: Path): Lead {
  const path = [...suspect.path, ...(inner ?? [])];
  const name = path.at(-1);
  const isWhole = !inner?.length && isCollection(suspect.value());
  const isEntry = hunk.kind === 'added' && name !== undefined && inner !== undefined;
  const kind = isWhole ? hunk.kind : isEntry || typeof name === 'number' ? 'added' : 'changed';
  const setting = kind === 'changed' && !isWhole ? name?.toString() : undefined;
  const holder = holderOf(suspect);
  return { suspect, holder, path, kind, setting, key: `${holder} ${kind} ${setting}` };
}

/** Those that no other one passes on its way: a named value that only hands an edit on is not its place. */
function furthest(leads: Lead[]): Lead[] {
  const passed = new Set(leads.flatMap(({ suspect }) => suspect.via.map((hop) => holderOf({ hop }))));
  const first = leads.filter(({ holder }) => !passed.has(holder));
  return uniqueBy(first.length > 0 ? first : leads, spelled);
}

function questionsOf(setting: Setting, witnesses: Witnesses, at: Ref, symptom: Symptom): Question[] {
  const traced = symptom.traced();
  const all = traced ? suspectsOf(setting, traced) : [];
  // The values of a map decide nothing about its keys.
  const isOfMap = (symptom.of === 'keys' || symptom.of === 'block') && traced?.value.kind === 'object';
  const suspects = all.filter(
    (suspect) =>
      (!isOfMap || suspect.guard || isCollection(suspect.value())) &&
      (symptom.of !== 'block' || !witnesses.keep(suspect)),
  );
  const switches = memoize(
    () => new Set(suspects.filter((one) => one.guard && one.value().kind === 'bool').map(holderOf)),
  );
  const sides = memoize(() => [symptom.before, symptom.after].map((side) => ` ${wordsIn(side).join(' ')} `));
  /** A text that both sides hold has no part in their difference. */
  const isInSight = (value: Value) =>
    value.kind === 'string' &&
    value.value !== '' &&
    sides().every((side) => side.includes(` ${wordsIn(value).join(' ')} `));

  const texts = memoize(() => (traced ? wordsIn(traced.value, 'whole') : []));
  /** A text that is handed on as it is fills one entry, and does not take another away. */
  const isHandedOn = ({ guard, value }: Suspect) => {
    const text = primitiveText(value());
    return symptom.of === 'value' && !guard && !!text && texts().some((one) => one.includes(text));
  };

  return hunksOf(symptom.before, symptom.after).map((hunk) => {
    const firm = suspects.flatMap((suspect) => {
      const mayHold = symptom.of === 'keys' || (symptom.of === 'value' && !suspect.guard);
      const path = mayHold ? supplying(suspect, hunk, witnesses) : undefined;
      return path ? [leadOf(suspect, hunk, path)] : [];
    });
    // The other items of a collection neither give one its value nor take it away.
    const isSibling = ({ guard, path, value }: Suspect) =>
      typeof path.at(-1) === 'number'
        ? hunk.kind === 'removed'
          ? !isCollection(value())
          : guard && hunk.kind === 'changed'
        : guard && hunk.kind === 'changed' && isCollection(value());
    /** It is what a switch is worked out from, as in `canary = contains(var.canaries, each.key)`. */
    const isTested = ({ via }: Suspect) => via.some((hop) => switches().has(holderOf({ hop })));
    const hasSay = (suspect: Suspect) =>
      !suspect.result &&
      (!isSibling(suspect) || (isCollection(suspect.value()) && isTested(suspect))) &&
      (suspect.guard || !isInSight(suspect.value())) &&
      !(hunk.isEntry && isHandedOn(suspect)) &&
      !witnesses.clear(suspect);
    const loose = memoize(() => suspects.filter(hasSay).map((suspect) => leadOf(suspect, hunk)));
    return { at, symptom, hunk, firm: furthest(firm), loose };
  });
}

/** The same for every instance of its modules. */
function generalised(hop: Hop): Hop {
  if (hop.is === 'attribute') return { ...hop, ref: { ...hop.ref, resource: blockOf(hop.ref.resource) } };
  return hop.is === 'meta' ? hop : { ...hop, module: hop.module.map(({ name }) => ({ name })) };
}

const nameOf = ({ hop }: Suspect): Text =>
  hop.is === 'call' && hop.place ? [{ place: hop.place }] : [{ hop: { ...generalised(hop), expression: undefined } }];

function sentenceOf({ suspect, kind, setting }: Lead, { path }: Ref): Text {
  const name = nameOf(suspect);
  if (suspect.hop.is === 'call') return say`${name} has new content.`;
  if (kind !== 'changed') return say`${name} has ${kind === 'added' ? 'a new' : 'lost an'} entry.`;
  // A key may be secret, unless the plan prints it or the configuration spells it out.
  const isWritten = suspect.hop.is !== 'var' || suspect.hop.module.length > 0;
  const isShown =
    setting !== undefined &&
    !suspect.value().sensitive &&
    (path.includes(setting) || (isWritten && suspect.hop.expression?.includes(setting)));
  return say`${isShown ? say`${{ path: [setting] }} in ` : []}${name} has a new value.`;
}

function causeOf({ scene }: Setting, lead: Lead, { at }: Question): Cause {
  const { suspect, holder, key } = lead;
  if (suspect.result) return readAnew(scene, suspect.result);
  const passed = [suspect.hop, ...suspect.via, ...startingAt(scene, at).hops];
  const hops = uniqueBy(passed, formatHop).map((hop) => ({ ...hop, expression: undefined }));
  const places = hops.map(({ place }) => place);
  return {
    ...{ reason: 'edit', key, kin: holder, hops },
    place: ownedLine(scene.configuration, places, at.resource, at.path[0]?.toString()),
    tell: (_, isMerged) => (isMerged ? say`${nameOf(suspect)} was edited.` : sentenceOf(lead, at)),
  };
}

/** The argument's own text spells out what is new, so that a named value can at most have selected it. */
const isSpelledOut = ({ symptom, hunk }: Question) => symptom.of === 'value' && spells(symptom.written ?? '', hunk);
const isSwitch = ({ suspect }: Lead) => suspect.guard && !isCollection(suspect.value());
/** A named value spells out the old words beside the new ones, so a switch may have chosen between them. */
const isChosen = ({ firm, hunk, loose }: Question) =>
  firm.some(({ suspect }) => hasWords(suspect.hop.expression ?? '', hunk.lost)) && loose().some(isSwitch);
const possibleFor = (question: Question) =>
  isChosen(question)
    ? question.loose().filter(isSwitch)
    : question.loose().filter(({ suspect }) => suspect.guard || !isSpelledOut(question));

/** The named value holds what is new without spelling it out, so it may only pass on an edit of what it reads. */
const isWorkedOut = (question: Question, { holder, suspect }: Lead) =>
  !spells(suspect.hop.expression ?? '', question.hunk) &&
  question.loose().some((other) => other.suspect.via.some((hop) => holderOf({ hop }) === holder));

/** A saved plan holds no templates. */
const isUnreadFile = ({ suspect: { hop } }: Lead) => hop.is === 'call' && hop.expression === undefined;

/** The leads that answer each question. One without any is an edit of its own argument. */
function answer({ scene }: Setting, questions: Question[]): Map<Question, Lead[]> {
  /** How many blocks each lead would explain. */
  function supportOf(among: Question[], leadsOf: (question: Question) => Lead[]): (lead: Lead) => number {
    const pairs = among.flatMap((one) =>
      leadsOf(one).map(({ key }) => ({ key, block: sourceOf(scene, one.at.resource) })),
    );
    const groups = groupBy(
      uniqueBy(pairs, ({ key, block }) => `${key} ${block}`),
      ({ key }) => key,
    );
    return ({ key }) => groups.get(key)?.length ?? 0;
  }
  const answers = new Map<Question, Lead[]>();
  const open = () => questions.filter((question) => !answers.has(question));

  // First what shows in the values themselves.
  const firmSupport = supportOf(questions, ({ firm }) => firm);
  for (const question of questions) {
    const best = maxBy(
      question.firm.filter((lead) => !lead.suspect.result && !isWorkedOut(question, lead)),
      firmSupport,
    );
    if (best && !isChosen(question)) answers.set(question, [best]);
  }

  // A value that is hashed, hidden or worked out takes those of the edits that it reads.
  const known = groupBy(uniqueBy([...answers.values()].flat(), spelled), ({ holder }) => holder);
  const agrees = (lead: Lead, edit: Lead) =>
    overlaps(edit.path, lead.path) &&
    (lead.kind === 'changed' ||
      lead.kind === edit.kind ||
      (lead.kind === 'added' && edit.path.length === lead.path.length));
  const seen = groupBy([...answers], ([{ symptom }]) => symptom);
  for (const question of open()) {
    const possible = possibleFor(question);
    const edits = possible.flatMap((lead) => (known.get(lead.holder) ?? []).filter((edit) => agrees(lead, edit)));
    // Beside edits that show in a text as they are, other new words are the template's own.
    const shown = new Set(seen.get(question.symptom)?.flatMap(([, leads]) => leads.map(({ key }) => key)));
    const isBeside = edits.length > 0 && question.hunk.stretches.length > 0 && edits.every(({ key }) => shown.has(key));
    const file = isBeside ? possible.find(isUnreadFile) : undefined;
    const read = question.firm.slice(0, 1).filter(({ suspect }) => suspect.result);
    const leads = file ? [file] : edits.length > 0 ? uniqueBy(edits, ({ key }) => key) : read;
    if (leads.length > 0) answers.set(question, leads);
  }

  // What is left takes a named value that it shares with another block, or that alone has a say in it.
  const left = open().filter(({ symptom }) => symptom.of !== 'hidden');
  const looseSupport = supportOf(left, possibleFor);
  for (const question of left) {
    const possible = possibleFor(question);
    const most = possible.reduce((highest, lead) => Math.max(highest, looseSupport(lead)), 0);
    const best = furthest(possible.filter((lead) => looseSupport(lead) === most));
    const chosen = maxBy(best, ({ kind, suspect }) => 2 * Number(kind === 'removed') + Number(!suspect.guard));
    const { of, written = '' } = question.symptom;
    const isAlone = best.every(({ holder }) => holder === chosen?.holder) && (of === 'keys' || PLAIN.test(written));
    const holding = maxBy(question.firm, firmSupport);
    if (holding && most <= firmSupport(holding)) answers.set(question, [holding]);
    else if (chosen && (most > 1 || isAlone || chosen.suspect.hop.is === 'attribute')) answers.set(question, [chosen]);
  }
  return answers;
}

/** Gives each symptom its causes. */
export function explainSymptoms(setting: Setting, grounds: Ground[]): Ground[] {
  const open = grounds.flatMap((ground) => ('symptom' in ground ? [ground] : []));
  const witnesses = witnessesOf(
    setting,
    open.map(({ at }) => at),
  );
  // Instances of a block that differ in the same way have the same answer.
  const alike = groupBy(open, ({ at: { resource, path }, symptom }) => {
    const { of, before, after } = symptom;
    return of !== 'value' || isUnshown(after)
      ? symptom
      : `${blockOf(resource)} ${formatPath(path)} ${formatValue(before)} ${formatValue(after)}`;
  });
  const cases = [...alike.values()].map((members) => ({
    members,
    questions: members.slice(0, 1).flatMap(({ at, symptom }) => questionsOf(setting, witnesses, at, symptom)),
  }));
  const answers = answer(
    setting,
    cases.flatMap(({ questions }) => questions),
  );

  function causesOf(question: Question): Cause[] {
    const leads = answers.get(question);
    if (leads || question.symptom.of === 'hidden') return (leads ?? []).map((lead) => causeOf(setting, lead, question));
    const suspects = uniqueBy(furthest(possibleFor(question)), ({ holder }) => holder);
    return [question.symptom.own(suspects.map(({ suspect }) => nameOf(suspect)))];
  }
  const explained = cases.flatMap(({ members, questions }) =>
    uniqueBy(questions.flatMap(causesOf), ({ key }) => key).flatMap((cause) =>
      members.map(({ at }) => ({ at, cause })),
    ),
  );
  return [...grounds.filter((ground) => !('symptom' in ground)), ...explained];
}
