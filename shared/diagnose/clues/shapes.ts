// What the two values of an error, and its attribute, say of its cause when there is no configuration to trace.
import type { Cause, Suspect } from '../../model/finding.ts';
import { joinTexts, named, say, those, type Text } from '../../model/text.ts';
import { string } from '../../model/value.ts';
import { isEmpty } from '../../values/compare.ts';
import { equivalence } from '../../values/equivalence.ts';
import { issueUrls, offenderOf } from '../offenders.ts';
import { itself, type FailedCheck } from '../verdict.ts';
import { lostIn, type Shift } from './shifts.ts';
import { sourcesNamedIn, type NamedSource } from './sources.ts';

type Clue = (shifts: Shift[], failure: FailedCheck) => Suspect[];

export const suspect = (cause: Cause, reason: Text): Suspect => ({ cause, origin: null, reason });
const names = ({ path }: Shift, pattern: RegExp) => path.some((step) => pattern.test(String(step)));
const swaps = (shift: Shift, pattern: RegExp) =>
  lostIn(shift, pattern).length > 0 && (shift.now ?? '').search(pattern) >= 0;

const respelled: Clue = (shifts) =>
  shifts.length > 0 && shifts.every(({ was, now }) => was && now && equivalence(string(was), string(now)))
    ? [
        suspect(
          'missed-unknown',
          say`The two values differ only in spelling. It probably reads an attribute that was planned in one spelling, and came back from its API in the other. Write that attribute as the API does.`,
        ),
      ]
    : [];

function fromSource({ what, known }: NamedSource): Suspect {
  const offender = known && offenderOf({ resource: `${known.type}.any`, path: [known.attribute] }, 'missed-unknown');
  const [url] = offender ? issueUrls(offender) : [];
  const sentences = those(
    say`The old value holds ${what}. Look for the reference to it: this apply probably changed or replaced that resource, and the plan kept the old value.`,
    known?.type.startsWith('azurerm_key_vault') && say`Its ${named('versionless_id')} does not change.`,
    url !== undefined && say`That is a known fault: ${{ url }}`,
  );
  return suspect('missed-unknown', joinTexts(sentences));
}

const MOST_SOURCES = 3;
const identified: Clue = (shifts) => sourcesNamedIn(shifts).slice(0, MOST_SOURCES).map(fromSource);

const DIGEST = /(?<![\w+/])(?:[\da-f]{32,128}(?!\w)|[\w+/]{43}=|[\w+/]{22}==|[\w+/]{86}==)/g;
const OF_FILE = /hash|md5|sha\d|etag|checksum|crc|digest/i;

const hashed: Clue = (shifts) => {
  const digests = shifts.filter((shift) => swaps(shift, DIGEST) && sourcesNamedIn([shift]).length === 0);
  if (digests.length === 0) return [];
  const rebuilt = suspect(
    'impure-input',
    say`The values look like checksums. A file or package that it hashes was probably rebuilt between the plan and the apply, or differs on the machine that applied. Build it once, before the plan, and carry it to the apply.`,
  );
  const upstream = suspect(
    'missed-unknown',
    say`The values may be a digest, an etag or a version id. Then another resource of this apply changed what goes into it, and the plan kept the old value.`,
  );
  return digests.some((shift) => names(shift, OF_FILE)) ? [rebuilt, upstream] : [upstream, rebuilt];
};

/** The texts are the same but for one number, which is one higher. */
function countsUp({ was = '', now = '' }: Shift): boolean {
  const [before = [], after = []] = [was, now].map((text) => text.split(/(\d+)/));
  const [at = -1, another] = before.flatMap((part, i) => (part === after[i] ? [] : [i]));
  return before.length === after.length && another === undefined && Number(after[at]) === Number(before[at]) + 1;
}

export const isTemplateVersion = (shift: Shift): boolean => countsUp(shift) && names(shift, /^launch_template/);

const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*|\b20\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d(?:\d\d)?\b/g;

const counted: Clue = (shifts) => {
  const isPlain = (shift: Shift) => !swaps(shift, TIME) && sourcesNamedIn([shift]).length === 0;
  if (!shifts.some((shift) => countsUp(shift) && isPlain(shift))) return [];
  const what = shifts.some(isTemplateVersion)
    ? say`the ${named('latest_version')} or ${named('default_version')} of some ${named('aws_launch_template')}`
    : say`the version or revision of a resource`;
  return [
    suspect(
      'missed-unknown',
      say`The number went up by one. It probably reads ${what} that this apply updated, while the plan kept the old number.`,
    ),
  ];
};

const dated: Clue = (shifts) =>
  shifts.some((shift) => swaps(shift, TIME) && sourcesNamedIn([shift]).length === 0)
    ? [
        suspect(
          'impure-input',
          say`The values hold times. Something read the clock for the plan and again for the apply: look for timestamp() in a template or in the provider block. Pass the time in as a variable.`,
        ),
        suspect(
          'missed-unknown',
          say`It may read the time at which another resource was last changed, which this apply moved.`,
        ),
      ]
    : [];

const isZero = (text?: string) => text === '' || text === '0' || text === 'false';

function filledIn(shifts: Shift[], { breaches }: FailedCheck): Suspect[] {
  const changes = breaches.filter(({ problem }) => problem === 'changed');
  if (changes.length === 0) return [];
  if (changes.every(({ found }) => found?.kind === 'null') && shifts.every(({ was }) => isZero(was)))
    return [
      suspect(
        'unstable-replan',
        say`An empty value became null. The provider probably planned a default the first time and dropped it the second, which an unknown input sets off. Set the argument, if there is one.`,
      ),
    ];
  if (!changes.every(({ planned }) => planned && isEmpty(planned))) return [];
  return shifts.every(({ now }) => isZero(now))
    ? [
        suspect(
          'missed-unknown',
          say`Null became an empty value, which some providers store for every argument that is not set. It probably reads such an attribute, or a whole resource, that this apply created or updated: pass on only the attributes that you need.`,
        ),
      ]
    : [
        suspect(
          'missed-unknown',
          say`It was planned as empty. It may read an attribute that another resource got only in this apply, such as an identity or an address that was just turned on.`,
        ),
      ];
}

const defaulted: Clue = (_, { attribute }) =>
  attribute === 'tags_all'
    ? [
        suspect(
          'provider-config',
          say`The provider merges ${named('tags')} with its ${named('default_tags')}. Look in both for a value that is not known when planning, such as timestamp() or another resource's attribute.`,
        ),
      ]
    : [];

const reported: Clue = (_, failure) => {
  const self = itself(failure);
  const offender = self && (offenderOf(self, 'unstable-replan') ?? offenderOf(self, 'unknown-block'));
  const [url] = offender ? issueUrls(offender) : [];
  if (!offender || !url) return [];
  const fixed = offender.fixedIn ? say`, fixed in ${{ version: offender.fixedIn }}` : say``;
  return [
    suspect(
      offender.cause,
      say`This attribute is known to be planned differently once an unknown input is known${fixed}: ${{ url }}`,
    ),
  ];
};

/** The most telling first. */
const CLUES = [defaulted, respelled, identified, dated, counted, hashed, reported, filledIn];

export const suspectsByShape = (shifts: Shift[], failure: FailedCheck): Suspect[] =>
  CLUES.flatMap((clue) => clue(shifts, failure));
