import { unescaped } from './escapes.ts';
import { escapeRegExp, type Span } from './secrets.ts';
import { ACCOUNT, looksRandom, MARKED, type Sign, signOf, STEMS } from './signs.ts';

/** The secret is the group that took part in the match. */
interface Pattern {
  reason: string;
  regex: RegExp;
}

export const HOME = 'home directory';
export const EXTRA = 'the text behind a stored hash';
export const ARGUMENT = 'given with -var';

const pattern = (reason: string, forms: string[], flags = ''): Pattern => ({
  reason,
  regex: new RegExp(forms.join('|'), `dg${flags}`),
});
const { raw } = String;
const QUOTED = raw`"((?:[^"\\]|\\.){0,65536})"`;
const ARGUMENT_VALUE = raw`["']?([^\s"'\\-][^\s"'\\]*)`;
const UUID = raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;

export const PATTERNS = [
  pattern('private key', [raw`-----BEGIN [A-Z ]{0,20}PRIVATE\s+KEY(?: BLOCK)?-----\s*((?:[^-"]|-(?!-))*[^-"\s])`]),
  pattern('password in a URL', [
    raw`://[^\s/:@"']{0,256}:((?!\d+/)[^\s"']{1,256}?)@(?![^\s/"']{0,256}@)`,
    raw`://([\w-]{20,256})@`,
    raw`:([^\s:"']{1,256})@(?:tcp|unix)\(`,
    raw`jdbc:oracle:\w+:\w+/([^\s"']{1,256})@`,
  ]),
  pattern('password in a command', [
    raw`\b(?:mysql\w*|mariadb) (?:[^\n|;&]{0,200}? )?-p${ARGUMENT_VALUE}`,
    raw`\b(?:sshpass|login|mongo\w*) (?:[^\n|;&]{0,200}? )?-p ${ARGUMENT_VALUE}`,
    raw`\bredis-cli (?:[^\n|;&]{0,200}? )?-a ${ARGUMENT_VALUE}`,
    raw`\bcurl (?:[^\n|;&]{0,200}? )?(?:-u|--user) ["']?[\w.@-]*:([^\s"'\\]+)`,
    raw`\becho ["']?[\w-]+:([^\s"'\\]+)["']? *\| *(?:sudo )?chpasswd`,
    raw`\b(?:PASSWORD|IDENTIFIED BY|identified by|with password) '([^'\n]+)'`,
    raw`\bConvertTo-SecureString (?:-String )?["']([^"'\n]+)["']`,
    raw`\bbase64encode\("[\w.@-]+:([^\s"]+)"\)`,
  ]),
  pattern(
    'HTTP credentials',
    [
      raw`authorization(?:: ?|=)(?:[\w-]+ (?![\w.]+=))?([^\s"'\\[*(][^\r\n"'\\]*)`,
      raw`cookie: ?([\w.-]+=[^\r\n"'\\]+)`,
      raw`\bbearer ((?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,})`,
      raw`[?&;](?:sig|signature|x-amz-signature|x-goog-signature)=([\w%+/=.-]{16,})`,
    ],
    'i',
  ),
  pattern('access token', [
    raw`\b((?:AKIA|ASIA)[A-Z\d]{16}|gh[pousr]_\w{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|xox[a-z]-[\w-]{10,}|AIza[\w-]{35}|ya29\.[\w.-]{20,}|[sr]k_(?:live|test)_\w{16,}|sk-[\w-]{32,}|hv[sbr]\.[\w-]{20,}|npm_\w{36}|do[por]_v1_\w{64}|SG\.[\w-]{22}\.[\w-]{43}|\w{14}\.atlasv1\.[\w-]{40,}|eyJ[\w-]{8,2048}\.eyJ[\w-]{8,}\.[\w-]*)`,
    raw`hooks\.slack\.com/services/([\w/]{20,})`,
    raw`/(?:integration|webhook|hook)s?/([\da-f]{32,})\b`,
    raw`discord(?:app)?\.com/api/webhooks/([\w/-]{20,})`,
  ]),
  pattern('password hash', [raw`(\$(?:2[aby]|[156y]|argon2id?)\$[\w./$=,+]{20,})`]),
  pattern(ACCOUNT, [
    raw`arn:[\w-]+:[\w-]*:[\w-]*:(\d{12})\b`,
    raw`"?(?:AWS|identifiers)"?\s*[:=]\s*\[?\s*"(\d{12})"`,
    raw`\b(\d{12})\.dkr\.ecr`,
    raw`://[\w.:-]{1,256}/(\d{12})/`,
    raw`/(?:subscriptions|tenants)/(${UUID})`,
    raw`projects/([a-z][a-z\d-]{5,29}|\d{6,})/(?:locations|regions|zones|global|topics|subscriptions|secrets|serviceAccounts|datasets|instances)\b`,
    raw`@([a-z][a-z\d-]{5,29})\.iam\.gserviceaccount\.com`,
  ]),
  pattern(
    HOME,
    [
      raw`(?:(?<![\w.-])/(?:home|Users)/|/mnt/[a-z]/Users/)([\p{L}\d_][\p{L}\d_.@-]*)`,
      raw`[A-Za-z]:[\\/]{1,4}Users[\\/]{1,4}([^\\/"'\n]{1,40}(?=[\\/])|[\p{L}\d_.-]+)`,
    ],
    'u',
  ),
  pattern(ARGUMENT, [
    raw`-var(?:=|",\s*")[\w-]+=((?:[^"\\\n]|\\.){1,8192})(?="[,}])`,
    raw`-var[= ]'[\w-]+=([^'\n]+)'`,
    raw`-var[= ]"[\w-]+=([^"\n]+)"`,
    raw`-var[= ][\w-]+=(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"']+))`,
  ]),
  pattern(EXTRA, [raw`NewExtra:${QUOTED}`]),
  pattern(MARKED.reason, [
    raw`cty\.StringVal\(${QUOTED}\)\.Mark\(`,
    raw`cty\.Number\w+Val\(([\d.-]+)\)\.Mark\(`,
    raw`\{Old:${QUOTED},\s+New:${QUOTED},(?:[^{}"]|\{\}|"(?:[^"\\]|\\.)*"){0,200}?Sensitive:true`,
  ]),
];

/** For a home directory in an unusual place. Its last part is the user's name. */
export function homePattern(home: string): Pattern[] {
  const parts = home.split(/[\\/]+/).map(escapeRegExp);
  const user = parts.findLastIndex(Boolean);
  const above = parts.slice(0, user).join(raw`[\\/]{1,4}`);
  return user > 0 ? [pattern(HOME, [raw`(?<![\w.-])${above}[\\/]{1,4}(${parts[user]})(?![\w-])`])] : [];
}

/** Code, or what a tool prints in place of a value. */
const NO_VALUE =
  /\$\{(?:[^}]{1,200}\}|\s*\w+[.(])|\{\{|^\$[A-Z_(]|^[<([](?:computed|sensitive|known|redacted)|^\*+$|^74D93920-/i;

function spansOf(match: RegExpExecArray, { reason, holds }: Sign): Span[] {
  return (match.indices ?? []).slice(1).flatMap((range) => {
    const written = range ? match.input.slice(...range) : '';
    if (!range || !holds(written) || NO_VALUE.test(written)) return [];
    return [{ start: range[0], end: range[1], secret: { text: unescaped(written).text, reason } }];
  });
}

export function findPatterns(text: string, patterns: Pattern[]): Span[] {
  const spans: Span[] = [];
  for (const { reason, regex } of patterns)
    for (let match; (match = regex.exec(text));) spans.push(...spansOf(match, { ...MARKED, reason }));
  return spans;
}

const ACCOUNTS = PATTERNS.filter(({ reason }) => reason === ACCOUNT);

/** The pieces of a text between its account ids. It goes by their form alone, so it confirms no guess at one. */
export function aroundAccounts(text: string): string[] {
  const spans = findPatterns(text, ACCOUNTS);
  return [...spans, { start: text.length }].map(({ start }, index) => text.slice(spans[index - 1]?.end, start));
}

const NAME_END = new RegExp(raw`(?:${STEMS})[\w-]{0,64}`, 'gi');
const NAME_START = /(?<=([\w-]{0,64}))/y;

const SEPARATOR = /["'\].:=>\s]/;
const SCHEME = raw`(?:(?:Bearer|Basic|Token) )?`;
const STRING = raw`(?:cty\.StringVal\()?"${SCHEME}((?:[^"\\\n]|\\.){0,8192})"\)?`;
const REFERENCE = raw`(?:var|local|module|data|each|self|cty)\.|[a-z\d]+_\w+\.\w|\w+\(`;

/** What may follow a name and give it a value. */
const ASSIGNMENT = new RegExp(
  [
    // HCL, JSON and Go, with the second value of a diff or an error.
    raw`(?:(?:\.\d+)?["'\]]{0,2}[ \t]*[:=]|",?\s*"?[Vv]alue"?\s*[:=])\s*(?:was\s+(?:null,\s+but\s+now\s+)?|\*terraform\.ResourceAttrDiff\{Old:|\[(?:\]string\{)?)?${STRING}(?:(?:,\s+but\s+now|\s+[-=]>|,\s+New:)\s*${STRING})?`,
    raw`'?[ \t]*(?::|=>?)[ \t]*'([^'\n]*)'`,
    raw`>([^<>\n]+)</`,
    // A script's assignment, where the value is all that is left of the line.
    raw`(?<=(?:^|\n|export )[A-Z\d_]{1,64})=(?!${REFERENCE})([^\s"'\\=[{(<][^\s"'\\=]{0,4096})(?<!;)(?=\r?\n|$)`,
    // An environment, a query string or a connection string.
    raw`=(?!${REFERENCE})([^\s"'\\&;,<>=[{(][^\s"'\\&;<>]{0,4096})`,
    // A header or YAML, where the value is all that is left of the line.
    raw`(?<!\.[\w-]{1,128}):[ \t]+(?!${REFERENCE})([^\s"'\\[{(|>][^\s"\\]*)(?<![,.:{])(?=[ \t]*(?:[\r\n"]|$))`,
  ].join('|'),
  'dy',
);

/** Any other way to put a value after its name: a flag, a call, a settings file, a sentence, a label's `value`. */
const NEIGHBOUR =
  /(?:[\s"':=>,|(){]|\b(?:is|was|to|(?:Parameter|header_)?[Vv]alue|cty\.StringVal)\b){1,80}([^\s"'\\,;<>(){}[\]=:]{8,512}={0,2})(?![^\s"'\\,;<)}])/dy;

/** Stricter than a name's own value needs to be, since what follows may as well be an address or the next setting. */
const isUnlikeName = (word: string): boolean =>
  looksRandom(word) && /\d.*\d/.test(word) && !/^[a-z]\w*\.[a-z]/i.test(word);

/** The values that stand next to a telling name. */
export function findNamed(text: string): Span[] {
  const spans: Span[] = [];
  for (let stem; (stem = NAME_END.exec(text));) {
    if (!SEPARATOR.test(text.charAt(NAME_END.lastIndex))) continue;
    NAME_START.lastIndex = stem.index;
    ASSIGNMENT.lastIndex = NAME_END.lastIndex;
    const sign = signOf((NAME_START.exec(text)?.[1] ?? '') + stem[0]);
    if (!sign) continue;
    NEIGHBOUR.lastIndex = NAME_END.lastIndex;
    const assignment = ASSIGNMENT.exec(text);
    const match = assignment ?? NEIGHBOUR.exec(text);
    if (!match) continue;
    const found = spansOf(
      match,
      assignment ? sign : { ...sign, holds: (word) => sign.holds(word) && isUnlikeName(word) },
    );
    spans.push(...found);
    if (found.length > 0) NAME_END.lastIndex = match.index + match[0].length;
  }
  return spans;
}
