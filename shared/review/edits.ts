// Finds the edit behind each difference. Differences that trace to one named value share it.
import { blockOf } from '../model/address.ts';
import { groupBy, maxBy, uniqueBy } from '../model/collections.ts';
import { formatPath, overlaps, type Path } from '../model/path.ts';
import { formatHop, type Hop, type Ref } from '../model/ref.ts';
import { say, type Text } from '../model/text.ts';
import { formatValue, type Value } from '../model/value.ts';
import { ownedLine } from '../trace/owned.ts';
import { readAnew, sourceOf, startingAt } from './causes.ts';
import type { Cause, Ground, Symptom } from './ground.ts';
import { hunksOf, spells, type Hunk } from './hunks.ts';
import type { Setting } from './setting.ts';
import { holderOf, supplying, suspectsOf, witnessesOf, type Suspect, type Witnesses } from './suspects.ts';

/** A part of a named value that may have been edited. */
interface Lead {
  suspect: Suspect;
  holder: string;
  /** From the top of the named value. */
  path: Path;
  /** Tells apart the edits to one named value: what it gains, what it loses, and each setting that changes. */
  what: 'added' | 'removed' | `changed ${string}`;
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
  loose: Lead[];
  /** The expression is nothing but a named value. */
  isPlain: boolean;
}

const isCollection = ({ kind }: Value) => kind === 'object' || kind === 'sequence';

function leadOf(suspect: Suspect, { kind }: Hunk, inner: Path = []): Lead {
  const path = [...suspect.path, ...inner];
  const isWhole = inner.length === 0 && isCollection(suspect.value());
  const name = path.at(-1);
  const what =
    name === undefined && !isWhole
      ? 'changed '
      : kind === 'removed' && isWhole
        ? 'removed'
        : (kind === 'added' && (inner.length > 0 || !suspect.guard || isWhole)) || typeof name === 'number'
          ? 'added'
          : (`changed ${isWhole ? '' : name}` as const);
  const holder = holderOf(suspect);
  return { suspect, holder, path, what, key: `${holder} ${what}` };
}

/** Those that no other one passes on its way: a named value that only hands an edit on is not its place. */
function furthest(leads: Lead[]): Lead[] {
  const passed = new Set(leads.flatMap(({ suspect }) => suspect.via.map((hop) => holderOf({ hop }))));
  const first = leads.filter(({ holder }) => !passed.has(holder));
  return uniqueBy(first.length > 0 ? first : leads, ({ key, path }) => `${key} ${formatPath(path)}`);
}

function questionsOf(setting: Setting, witnesses: Witnesses, at: Ref, symptom: Symptom): Question[] {
  const traced = symptom.traced();
  const all = traced ? suspectsOf(setting, traced) : [];
  const suspects = symptom.of === 'block' ? all.filter((suspect) => !witnesses.keep(suspect)) : all;
  const isPlain = /^[\w-]+\s*=\s*(?:var|local)\.[\w.-]+$|^(?:var|local)\.[\w.-]+$/.test(symptom.written ?? '');
  return hunksOf(symptom.before, symptom.after).map((hunk) => {
    const firm = suspects.flatMap((suspect) => {
      const mayHold = symptom.of === 'keys' || (symptom.of === 'value' && !suspect.guard);
      const path = mayHold ? supplying(suspect, hunk, witnesses) : undefined;
      return path ? [leadOf(suspect, hunk, path)] : [];
    });
    // What is in plain sight in the new value, and not where it differs, has no part in the difference.
    const texts = [symptom.after, ...(hunk.kind === 'removed' ? [] : [symptom.before])].map(formatValue);
    const isInSight = (value: Value) =>
      value.kind === 'string' &&
      value.value !== '' &&
      texts.every((text) => text.includes(formatValue(value).slice(1, -1)));
    const loose = suspects
      .filter(
        (suspect) => !suspect.result && (suspect.guard || !isInSight(suspect.value())) && !witnesses.clear(suspect),
      )
      .map((suspect) => leadOf(suspect, hunk));
    return { at, symptom, hunk, firm: furthest(firm), loose, isPlain };
  });
}

/** The same for every instance of its modules. */
function generalised(hop: Hop): Hop {
  if (hop.is === 'attribute') return { ...hop, ref: { ...hop.ref, resource: blockOf(hop.ref.resource) } };
  return hop.is === 'meta' ? hop : { ...hop, module: hop.module.map(({ name }) => ({ name })) };
}

const nameOf = ({ hop }: Suspect): Text =>
  hop.is === 'call' && hop.place ? [{ place: hop.place }] : [{ hop: generalised(hop) }];

function causeOf({ scene }: Setting, lead: Lead, { at }: Question): Cause {
  const { suspect, holder, key, what } = lead;
  if (suspect.result) return readAnew(scene, suspect.result);
  const hops = uniqueBy([suspect.hop, ...suspect.via, ...startingAt(scene, at).hops], formatHop);
  const name = nameOf(suspect);
  const setting = what.slice('changed '.length);
  const text =
    what === 'added'
      ? say`${name} has a new entry.`
      : what === 'removed'
        ? say`${name} has lost an entry.`
        : setting
          ? say`${{ path: [setting] }} in ${name} has a new value.`
          : suspect.hop.is === 'call'
            ? say`${name} has new content.`
            : say`${name} has a new value.`;
  const places = hops.map(({ place }) => place);
  return {
    reason: 'edit',
    key,
    kin: holder,
    hops,
    place: ownedLine(scene.configuration, places, at.resource, at.path[0]?.toString()),
    tell: (starts, isMerged) => (isMerged ? say`${name} was edited.` : text),
  };
}

/** Gives each symptom its causes. */
export function explainSymptoms(setting: Setting, grounds: Ground[]): Ground[] {
  const { scene } = setting;
  const open = grounds.flatMap((ground) => ('symptom' in ground ? [ground] : []));
  const witnesses = witnessesOf(setting, new Set(open.map(({ at }) => blockOf(at.resource))));
  // Instances of a block that differ in the same way have the same answer.
  const alike = groupBy(open, ({ at, symptom }) =>
    symptom.of === 'value'
      ? `${blockOf(at.resource)} ${formatPath(at.path)} ${formatValue(symptom.before)} ${formatValue(symptom.after)}${isHidden(symptom) ? at.resource : ''}`
      : symptom,
  );
  const cases = [...alike.values()].map((members) => ({
    members,
    questions: members[0] ? questionsOf(setting, witnesses, members[0].at, members[0].symptom) : [],
  }));
  const questions = cases.flatMap((one) => one.questions);

  /** For each lead, the arguments that it would explain. */
  function supportOf(leadsOf: (question: Question) => Lead[], among: Question[]): (lead: Lead) => number {
    const pairs = among.flatMap((question) => leadsOf(question).map(({ key }) => ({ key, question })));
    const sizes = new Map(
      [...groupBy(pairs, ({ key }) => key)].map(([key, all]) => [
        key,
        new Set(all.map(({ question: { at } }) => sourceOf(scene, at.resource))).size,
      ]),
    );
    return ({ key }) => sizes.get(key) ?? 0;
  }

  // First what shows in the values themselves.
  const answers = new Map<Question, Lead[]>();
  const firmSupport = supportOf(({ firm }) => firm, questions);
  for (const question of questions) {
    const best = maxBy(question.firm, (lead) => (lead.suspect.result ? -1 : firmSupport(lead)));
    if (best && !best.suspect.result) answers.set(question, [best]);
  }
  const known = groupBy(
    uniqueBy([...answers.values()].flat(), ({ key, path }) => `${key} ${formatPath(path)}`),
    ({ holder }) => holder,
  );
  const shown = ({ loose, hunk }: Question) =>
    loose.flatMap((lead) =>
      (known.get(lead.holder) ?? [])
        .filter(({ path, what }) => {
          const isSameKind = what === lead.what || lead.what.startsWith('changed') || path.length === lead.path.length;
          return overlaps(path, lead.path) && isSameKind && (hunk.kind !== 'removed' || lead.what !== 'removed');
        })
        .slice(0, 20),
    );

  // Then a value that is hashed, hidden or worked out takes the edits that it reads, or one that it shares with others.
  const isOwn = ({ symptom, hunk }: Question) => symptom.of === 'value' && spells(symptom.written ?? '', hunk);
  const rest = questions.filter((question) => !answers.has(question));
  for (const question of rest) {
    const leads = uniqueBy(shown(question), ({ key }) => key);
    if (
      leads.length > 0 &&
      (!isOwn(question) ||
        leads.some(({ holder }) => question.loose.some((one) => one.holder === holder && one.suspect.guard)))
    )
      answers.set(question, leads);
    else if (question.firm[0]) answers.set(question, question.firm.slice(0, 1));
  }
  const left = rest.filter((question) => !answers.has(question) && question.symptom.of !== 'hidden');
  const looseSupport = supportOf(({ loose }) => loose, left);
  for (const question of left) {
    const { symptom, loose, isPlain } = question;
    const mayDecide = (lead: Lead) => !isOwn(question) || lead.suspect.guard;
    const most = Math.max(0, ...loose.filter(mayDecide).map(looseSupport));
    const best = furthest(loose.filter((lead) => mayDecide(lead) && looseSupport(lead) === most));
    const isAlone =
      new Set(best.map(({ holder }) => holder)).size === 1 &&
      (isPlain || symptom.of === 'keys' || best[0]?.suspect.hop.is === 'attribute');
    const chosen = maxBy(best, (lead) => Number(lead.what === 'removed') + Number(!lead.suspect.guard));
    if (chosen && (most > 1 || isAlone)) answers.set(question, [chosen]);
  }

  const explained = cases.flatMap(({ members, questions: own }) => {
    const causes = own.flatMap((question) => {
      const leads = answers.get(question);
      if (leads) return leads.map((lead) => causeOf(setting, lead, question));
      if (question.symptom.of === 'hidden') return [];
      const suspects = isOwn(question) ? [] : uniqueBy(furthest(question.loose), ({ holder }) => holder);
      return [question.symptom.own(suspects.map(({ suspect }) => nameOf(suspect)))];
    });
    return uniqueBy(causes, ({ key }) => key).flatMap((cause) => members.map(({ at }) => ({ at, cause })));
  });
  return [...grounds.filter((ground) => !('symptom' in ground)), ...explained];
}

const isHidden = ({ after }: Symptom) => after.kind === 'unrecorded' && !after.shown;
