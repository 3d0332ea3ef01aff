// Applies written down as tables of times, in the forms that Terraform prints.
export type Step = [address: string, start: number, end: number, action?: string, failed?: boolean];

const WORDS = {
  create: ['Creating...', 'Creation complete'],
  update: ['Modifying...', 'Modifications complete'],
  delete: ['Destroying...', 'Destruction complete'],
};

export const timeAt = (seconds) => new Date(Date.UTC(2026, 0, 5, 10) + seconds * 1000).toISOString();

/** An end comes before a start at the same time, since it is what lets the other start. */
const eventsOf = (steps: Step[]) =>
  steps
    .flatMap(([address, start, end, action = 'create', failed = false]) =>
      [start, end].map((time, ends) => ({ address, action, failed, time, ends, seconds: Math.round(end - start) })),
    )
    .sort((first, second) => first.time - second.time || second.ends - first.ends);

export function consoleOf(steps: Step[], stamp = (seconds: number) => seconds && '') {
  const lines = eventsOf(steps).flatMap(({ address, action, failed, time, ends, seconds }) =>
    ends && failed ? [] : `${stamp(time) || ''}${address}: ${WORDS[action][ends]}${ends ? ` after ${seconds}s` : ''}\n`,
  );
  const errors = steps.flatMap(([address, , , , failed]) =>
    failed
      ? `\nError: quota exceeded\n\n  with ${address},\n  on main.tf line 1, in resource "a" "b":\n   1: resource "a" "b" {\n\n`
      : [],
  );
  return (
    lines.join('') +
    (errors.join('') || `\nApply complete! Resources: ${steps.length} added, 0 changed, 0 destroyed.\n`)
  );
}

/** `planned` are further instances that the plan would create. */
export function streamOf(steps: Step[], planned: string[] = []) {
  const message = (time, type, rest) =>
    `${JSON.stringify({ '@level': 'info', '@message': type, '@module': 'terraform.ui', '@timestamp': timeAt(time), type, ...rest })}\n`;
  const actions = new Map(planned.map((address) => [address, 'create']));
  for (const [address, , , action = 'create'] of steps) actions.set(address, actions.has(address) ? 'replace' : action);
  const failures = steps.filter(([, , , , failed]) => failed);
  return [
    message(0, 'version', { terraform: '1.9.0' }),
    ...[...actions].map(([addr, action]) => message(0, 'planned_change', { change: { resource: { addr }, action } })),
    message(0, 'change_summary', { changes: { operation: 'plan' } }),
    ...eventsOf(steps).map(({ address, action, failed, time, ends }) =>
      message(time, ends ? (failed ? 'apply_errored' : 'apply_complete') : 'apply_start', {
        hook: { resource: { addr: address }, action },
      }),
    ),
    ...failures.map(([address, , end]) =>
      message(end, 'diagnostic', { diagnostic: { severity: 'error', summary: 'quota exceeded', address } }),
    ),
    failures.length > 0 ? '' : message(0, 'change_summary', { changes: { operation: 'apply' } }),
  ].join('');
}

/** A log at the DEBUG level, which has the starts alone. */
export const debugLogOf = (steps: Step[], args = '') =>
  [
    `${timeAt(0)} [INFO]  Terraform version: 1.9.0`,
    `${timeAt(0)} [INFO]  CLI args: []string{"terraform", "apply"${args}}`,
    `${timeAt(0)} [DEBUG] Starting graph walk: walkApply`,
    ...eventsOf(steps).flatMap(({ address, action, time, ends }) =>
      ends
        ? []
        : `${timeAt(time)} [DEBUG] ${address}: applying the planned ${action[0].toUpperCase()}${action.slice(1)} change`,
    ),
    '',
  ].join('\n');

/** A request with its method and path, or a response with its status. */
export type Message = [time: number, what: string | number, body: string];

/** The lines of a provider that dumps its HTTP traffic. */
export const requestLogOf = (messages: Message[]) =>
  messages
    .map(([time, what, body]) => {
      const head = typeof what === 'number' ? `HTTP/1.1 ${what}` : `${what} HTTP/1.1`;
      return `${timeAt(time)} [DEBUG] provider.terraform-provider-a_v1.0.0: API details:\n${head}\nServer: a\n\n${body}\n`;
    })
    .join('');

/** A block for each address, with the given body. */
export const blocksOf = (bodies: Record<string, string>) =>
  Object.entries(bodies)
    .map(([address, body]) => `resource "${address.replace('.', '" "')}" {\n  ${body}\n}\n`)
    .join('');
