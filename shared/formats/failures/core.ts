// The errors that Terraform and OpenTofu word themselves, known by how they start.
import { ADDRESS_PATTERN } from '../../model/address.ts';
import type { Failure, Lock } from '../../model/failure.ts';
import { timeIn } from '../time.ts';
import { readCrash } from './crash.ts';
import { readCycle } from './cycle.ts';
import { captured, type Message, type Rule } from './rule.ts';

const EXCLUDED = new RegExp(String.raw`-exclude=['"]?((?:${ADDRESS_PATTERN})(?:\.[\w-]+\.[\w-]+)?)`, 'u');

function readInstances({ summary, text, resource }: Message): Failure {
  const reasons = [
    ['sensitive', /Sensitive values, or values derived|has a sensitive value/],
    // 0.12 takes a set with an unknown item for one of no type.
    ['unknown', /cannot be (?:determined|computed)|known (?:only )?after apply|set containing type dynamic/],
    ['invalid', /unsuitable|must (?:be|not)|is null|[Ee]phemeral/],
  ] as const;
  return {
    is: 'instances',
    argument: summary.includes('for_each') ? 'for_each' : 'count',
    why: reasons.find(([, wording]) => wording.test(text))?.[0],
    block: captured(text, EXCLUDED) ?? resource,
  };
}

function readLock({ text }: Message): Lock {
  const info = text.slice(Math.max(0, text.indexOf('Lock Info:')));
  const field = (label: string) =>
    captured(
      info,
      new RegExp(` ${label}: (?!\\w+:(?: |$))(.+?)(?= (?:ID|Path|Operation|Who|Version|Created|Info):|$)`),
    );
  return {
    id: field('ID') ?? captured(text, /lock ID: "([^"]+)"/),
    who: field('Who') ?? captured(text, /locked by (?:user |run |team )?"?([^\s"]+)/),
    since: timeIn(field('Created') ?? ''),
    operation: field('Operation')?.replace('OperationType', '').toLowerCase(),
    path: field('Path'),
    reason: captured(text, /Error message: (?!Lock Info)(.+?)(?: Lock Info:| \w+ acquires a| ?$)/),
    local:
      /resource temporarily unavailable|another process has locked|by another local process/.test(text) || undefined,
  };
}

function readProvisioner({ summary, detail, text }: Message): Failure {
  const status = captured(text, /exit(?:ed with)? status:? (\d+)/);
  const command = captured(text, /Error running command '(.*?)': (?:exit status|signal|exec|fork|chdir)/);
  return {
    is: 'provisioner',
    type: captured(summary, /^([\w-]+) provisioner error/) ?? (command && 'local-exec'),
    command,
    status: status ? Number(status) : undefined,
    signal: captured(text, /': signal: ([\w ]+)\./),
    output: captured(`${summary}\n${detail}`, /\.\sOutput:\s([^]*)/)?.trim(),
  };
}

const condition =
  (of: Extract<Failure, { is: 'condition' }>['of']) =>
  ({ detail }: Message): Failure => ({
    is: 'condition',
    of,
    message: detail.replace(/\s*This was checked by the validation rule[^]*/, '') || undefined,
  });

const MISTAKES = [
  'Unsupported (?:argument|attribute|block type)|Missing (?:required argument|resource instance key)',
  'Reference to undeclared|No value for required variable|Duplicate (?:resource|object key|output|variable|local|module)',
  'Invalid (?:reference|index|expression|function argument|resource type|data source|operand|template|value for input)',
  'Incorrect attribute value type|Inconsistent conditional result types|Call to unknown function|Error in function call',
  'Argument or block definition required|Unclosed configuration block|Self-referen(?:tial block|cing local)|Attempt to (?:get|index)',
  '(?:Insufficient|Too many) \\w+ blocks|Output refers to sensitive values|Provider configuration not present',
  'Resource already managed by',
].join('|');

export const CORE: Rule[] = [
  [/^Provider produced inconsistent final plan/, { is: 'inconsistency', check: 'replan', blames: 'provider' }],
  [
    /^(?:Terraform|OpenTofu) produced inconsistent final plan|^diffs didn't match/,
    { is: 'inconsistency', check: 'replan', blames: 'terraform' },
  ],
  [/^Provider produced invalid plan/, { is: 'inconsistency', check: 'plan', blames: 'provider' }],
  [
    /^Provider (?:produced inconsistent result|returned invalid result object|produced (?:invalid|null) (?:object|ephemeral))/,
    { is: 'inconsistency', check: 'result', blames: 'provider' },
  ],
  [/^Error in function call.* returned an inconsistent result/, { is: 'inconsistency', check: 'function' }],
  [
    /^Cycle: /,
    ({ summary, detail }) => ({
      is: 'cycle',
      nodes: readCycle(`${summary} ${detail.split('\n\n', 1)[0]}`.slice('Cycle:'.length)),
    }),
  ],
  [/^Invalid (?:count|for_each) (?:set )?argument|^value of 'count' cannot be computed/, readInstances],
  [
    /^(?:Resource instance|Instance) cannot be destroyed|^the plan would destroy this resource, but it currently has/i,
    { is: 'prevented-destroy' },
  ],
  [
    /^Error (?:acquiring the state lock|locking (?:\w+ )?state|loading state: failed to lock)|^Failed to lock|^State locked by/,
    (message) => ({ is: 'lock', during: 'acquire', ...readLock(message) }),
  ],
  [
    /^Error releasing the state lock|^Failed to unlock/,
    (message) => ({ is: 'lock', during: 'release', ...readLock(message) }),
  ],
  [
    /^Failed to (?:save|persist|write|serialize|create local) state|^Error (?:saving|uploading) state/,
    ({ text }) => ({
      is: 'unsaved',
      rescued: /raw state data is printed/.test(text)
        ? 'console'
        : /been written to the file|state push errored/.test(text)
          ? 'file'
          : undefined,
    }),
  ],
  [
    /^(?:Plugin (?:did not respond|error)|The \S+ plugin crashed|panic: |fatal error: |(?:Terraform|OpenTofu) crashed)|^rpc error: code = Unavailable desc = (?:transport is closing|error reading from server)|^(?:unexpected EOF|connection is shut down) $/,
    ({ summary, detail }) => ({ is: 'crash', ...readCrash(`${summary}\n${detail}`) }),
  ],
  [/^Saved plan is stale|^This plan was created against an older state/, { is: 'stale-plan', why: 'state' }],
  [/^Cannot apply incomplete plan/, { is: 'stale-plan', why: 'errored' }],
  [/^Saved plan does not match/, { is: 'stale-plan', why: 'lineage' }],
  [
    /^Inconsistent dependency lock file The (?:given plan|following .* in the saved plan)|^Invalid plan file .{0,60}plan file was created by/,
    { is: 'stale-plan', why: 'versions' },
  ],
  [/^[\w-]+ provisioner error|^Error running command '|^error executing "/, readProvisioner],
  [/^(?:Resource|Module output value) precondition failed/, condition('precondition')],
  [/^Resource postcondition failed/, condition('postcondition')],
  [/^Invalid value for variable/, condition('variable')],
  [/^Check block assertion failed/, condition('check')],
  [/^(?:execution halted|operation canceled|Request cancelled|Apply cancelled)/i, { is: 'interrupt' }],
  [
    /^(?:Backend initialization required|Module not installed|Inconsistent dependency lock file|Required plugins are not installed|Could not load plugin|Missing required provider|Module source has changed)/,
    { is: 'init' },
  ],
  [/^Cannot import non-existent remote object/, { is: 'not-found' }],
  [new RegExp(`^(?:${MISTAKES})`), { is: 'configuration' }],
];
