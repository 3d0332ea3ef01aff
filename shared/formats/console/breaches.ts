import { ADDRESS_PATTERN } from '../../model/address.ts';
import type { Breach } from '../../model/apply.ts';
import type { Action } from '../../model/plan.ts';
import { parseProvider } from '../../model/tool.ts';
import { UNKNOWN } from '../../model/value.ts';
import { readCty } from '../go/cty.ts';
import { fieldOf, readExpression } from '../go/expression.ts';
import { ANY_ADDRESS, readAddress } from './addresses.ts';
import { PROVISIONER_ERROR } from './lines.ts';
import { loosely, readProblem } from './problems.ts';

export { readProblem };

/** What one sentence says. `subject` is the address as it is printed. */
type Statement = Omit<Breach, 'check' | 'resource' | 'provider'> & { subject?: string };

interface Sentence {
  summary: string;
  check: Breach['check'];
  opening: RegExp;
  /** Reads what follows the opening. */
  read(text: string, wrapped: boolean): Statement;
}

const NOTHING_MORE = { path: [], problem: 'other', partial: true } as const;
const LEADING_ADDRESS = new RegExp(`^${ADDRESS_PATTERN}`, 'u');

const ACTIONS = new Map<string, Action>([
  ['NoOp', 'no-op'],
  ['Create', 'create'],
  ['Read', 'read'],
  ['Update', 'update'],
  ['Delete', 'delete'],
  ['Forget', 'forget'],
  ['DeleteThenCreate', 'replace'],
  ['CreateThenDelete', 'replace'],
  ['CreateThenForget', 'replace'],
  ['ForgetThenCreate', 'replace'],
]);

const ACTION_CHANGE = loosely(String.raw`planned action (?:changed )?from (\w{1,20}?) to ([A-Z]\w+)`);
const NEW_VALUE = loosely('produced an (?:(?:invalid|unexpected) new value|inconsistent result)(?::| for) ');
const AFTER_SUBJECT = loosely(' to include new|, provider | produced an ');

/** `ADDR …, provider "P" produced … PROBLEM`, or a change of action. */
function readComparison(text: string, wrapped: boolean): Statement {
  const end = text.search(AFTER_SUBJECT);
  // Where nothing follows it, the address itself may be cut short.
  const subject = end >= 0 ? text.slice(0, end) : /^(\S+) /.exec(text)?.[1];
  const value = NEW_VALUE.exec(text);
  if (value) return { subject, ...readProblem(text.slice(value.index + value[0].length), wrapped) };

  const [, from = '', to = ''] = ACTION_CHANGE.exec(text) ?? [];
  const [planned, found] = [ACTIONS.get(from), ACTIONS.get(to)];
  if (!planned || !found) return { subject, ...NOTHING_MORE };
  return {
    subject,
    path: [],
    problem: planned === found ? 'replacement-order' : 'action',
    actions: { planned, found },
  };
}

/** An address with a path run on to it, then perhaps a message. */
function readAttribute(text: string, wrapped: boolean): Statement {
  const [subject] = LEADING_ADDRESS.exec(text.slice(0, 2000)) ?? [];
  const rest = subject ? text.slice(subject.length) : text.replace(/^[^\s.:]*/, '');
  // Where nothing follows it, the address itself may be cut short.
  return {
    subject: /^(?:[.: ]|\[\d+\])/.test(rest) ? subject : undefined,
    ...readProblem(rest.replace(/^ during refresh: /, ''), wrapped),
  };
}

function readWriteOnly(text: string): Statement {
  const { expression } = readExpression(text);
  return readAttribute(`${expression?.text ?? ''}:`, false);
}

function readMissingPath(text: string): Statement {
  const steps = readExpression(text.slice(Math.max(0, text.indexOf('cty.Path{')))).expression?.parts ?? [];
  const name = steps[0] && fieldOf(steps[0], 'Name')?.text;
  return { ...readAttribute(text, false), path: name ? [name] : [] };
}

function readCall(text: string, wrapped: boolean): Statement {
  const call = /^[\w:]+/.exec(text)?.[0];
  const results = /,\s*was: ?/.exec(text);
  if (!results) return { path: [], problem: 'changed', call };
  const first = readCty(text.slice(results.index + results[0].length), wrapped);
  const second = readCty(first.rest.replace(/^,\s*now:/, ''), wrapped);
  return { path: [], problem: 'changed', call, planned: first.value, found: second.value };
}

const sentence = (summary: string, check: Breach['check'], opening: string, read: Sentence['read']): Sentence => ({
  summary,
  check,
  opening: loosely(opening),
  read,
});

const FINAL_PLAN = 'Provider produced inconsistent final plan';
const RESULT = 'Provider produced inconsistent result after apply';
const INVALID_PLAN = 'Provider produced invalid plan';
const INVALID_RESULT = 'Provider returned invalid result object after apply';
const INVALID_OBJECT = 'Provider produced invalid object';
const SAYS = String.raw`Provider "\S{1,300}?"`;

const SENTENCES = [
  sentence(FINAL_PLAN, 'replan', 'When expanding the plan for ', readComparison),
  sentence(RESULT, 'result', 'When applying changes to ', readComparison),
  sentence(INVALID_PLAN, 'plan', `${SAYS} planned (?:an invalid|a non-null destroy) value for `, readAttribute),
  sentence(INVALID_PLAN, 'plan', `${SAYS} has indicated "requires replacement" on `, readMissingPath),
  sentence(INVALID_PLAN, 'plan', `${SAYS} returned a value for the write-only attribute `, readWriteOnly),
  sentence(
    INVALID_RESULT,
    'result',
    'After the apply operation, the provider still indicated an unknown value for ',
    (text) => ({ ...readAttribute(text, false), problem: 'still-unknown', found: UNKNOWN, partial: undefined }),
  ),
  sentence(
    INVALID_RESULT,
    'result',
    String.raw`After applying a \w{1,20} plan, the provider returned a (?:non-)?null object for `,
    readAttribute,
  ),
  sentence(
    INVALID_OBJECT,
    'result',
    `${SAYS} produced an? (?:invalid |invalid nil |null )?value (?:after apply )?for `,
    readAttribute,
  ),
  sentence(
    'Provider produced invalid ephemeral resource instance',
    'result',
    String.raw`The provider for (?=\S{1,600} produced an inconsistent result)`,
    readComparison,
  ),
  sentence(
    'Error in function call',
    'function',
    String.raw`Call to function "(?=[\w:]{1,200}" failed: (?:provider )?function returned an inconsistent result)`,
    readCall,
  ),
];

/** The words before the middle of a comparison, which may still hold the address and the provider. */
const LEAD = String.raw`(?:(?:(?<![\w.])${ANY_ADDRESS}(?: to include new values learned so far during apply)?, )?provider "\S{1,300}" )?`;

function readExcerpt(text: string, wrapped: boolean): Statement {
  const whole = /^(?:an )?(?:invalid|unexpected) new value/.test(text)
    ? `produced an ${text.replace(/^an /, '')}`
    : text;
  return readComparison(whole, wrapped);
}

const excerpt = (summary: string, check: Breach['check'], middle: string): Sentence =>
  sentence(summary, check, `(?=${LEAD}(?:produced an )?${middle})`, readExcerpt);

const PATH_START = String.raw`(?<![\w\].])\.\w[^\s:]*:\s`;

/** Someone names the error in their own sentence, and quotes only its attribute. */
const named = (summary: string, check: Breach['check'], words: string): Sentence =>
  sentence(
    summary,
    check,
    `^(?=.*${words}).*?(?=${PATH_START}(?:was|new|element|planned|actual|block|length) )`,
    readProblem,
  );

/** What is left of a sentence that was quoted from its middle. The log's warnings have other words after "for". */
const EXCERPTS = [
  excerpt(FINAL_PLAN, 'replan', String.raw`(?:invalid new value for \.\w|changed the planned action from [A-Z])`),
  excerpt(RESULT, 'result', String.raw`unexpected new value(?::| for) (?:\.\w|Root |was (?:pre|ab)sent)`),
  sentence(RESULT, 'result', '(?=Root (?:resource|object) was present, but now absent)', readProblem),
  sentence(INVALID_PLAN, 'plan', String.raw`planned an invalid value for (?=\S+: )`, readAttribute),
];

const NAMED = [named(FINAL_PLAN, 'replan', 'inconsistent final plan'), named(RESULT, 'result', 'inconsistent result')];

/** The earliest in the text, since a value inside it may quote another. */
function findFirst(sentences: Sentence[], text: string) {
  const found = sentences.flatMap((sentence) => {
    const match = sentence.opening.exec(text);
    return match ? [{ ...sentence, start: match.index, end: match.index + match[0].length }] : [];
  });
  return found.sort((a, b) => a.start - b.start)[0];
}

/** An excerpt has its telling words early, and the search for its address is slow. */
const findSentence = (text: string) =>
  findFirst(SENTENCES, text) ?? findFirst(EXCERPTS, text.slice(0, 2000)) ?? findFirst(NAMED, text.slice(0, 2000));

/** Under its heading, the attribute and what became of it are enough. */
function underHeading(summary: string, detail: string) {
  const headed = SENTENCES.find((one) => one.summary === summary && one.read === readComparison);
  const end = headed ? detail.search(PATH_START) : -1;
  return headed && end >= 0 ? { ...headed, end, read: readProblem as Sentence['read'] } : undefined;
}

/** For a detail that was pasted without its heading: where it starts, and the summary that belongs to it. */
export const findDetail = (text: string): { summary: string; start: number } | undefined => findSentence(text);

const NAMED_PROVIDER = loosely(String.raw`[Pp]rovider "(\S{1,300}?)" (?:produced|changed|planned|has|returned)`);

/**
 * The consistency rules that a diagnostic of 0.12 or later reports as broken; none for an ordinary error.
 * `wrapped` says that the detail was put together from wrapped lines.
 */
export function readBreaches(summary: string, detail: string, wrapped = false): Breach[] {
  if (PROVISIONER_ERROR.test(summary)) return [];
  const sentence = findSentence(detail) ?? underHeading(summary, detail);
  if (!sentence) return [];
  const { subject = '', ...fault } = sentence.read(detail.slice(sentence.end), wrapped);
  // Wrappers add a name of their own, and Terraform a deposed key, in brackets after the address.
  const resource = readAddress(subject.replace(/ \([^()]*\)$|^`|`$/g, '').trim()) ?? null;
  const provider = NAMED_PROVIDER.exec(detail)?.[1];
  // An object that does not fit the schema is reported in the same words as an invalid plan, also during a refresh.
  const check = summary === INVALID_OBJECT ? 'result' : sentence.check;
  const isNameless = resource === null && check !== 'function';
  return [
    {
      check,
      resource,
      ...(provider && { provider: parseProvider(provider) }),
      ...fault,
      ...(isNameless && { partial: true }),
    },
  ];
}
