import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const PULL_SECONDS = 30;

/** The user's log and extra arguments are meant for the apply. Terragrunt must not start an `init` that we might cut short. */
function environment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^TF_(LOG|CLI_ARGS$)/.test(name));
  return { ...Object.fromEntries(kept), TG_NO_AUTO_INIT: 'true', TERRAGRUNT_NO_AUTO_INIT: 'true' };
}

/** The state as text, which stays in memory because OpenTofu has decrypted it. Empty before the first apply. */
export async function pullState([program = '', ...args]: string[], cancel: AbortSignal, seconds = PULL_SECONDS) {
  // Without input or a terminal it cannot ask anything, and in a group of its own it can be ended with its children.
  const grouped = process.platform !== 'win32';
  const child = spawn(program, args, { env: environment(), stdio: ['ignore', 'pipe', 'ignore'], detached: grouped });
  await once(child, 'spawn');

  let reason: string | undefined;
  function giveUp(why: string) {
    reason = why;
    child.stdout.destroy();
    // `state pull` takes no lock and writes nothing.
    if (child.pid && child.exitCode === null) process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
  }
  const timer = setTimeout(giveUp, seconds * 1000, `gave no answer in ${seconds} s`);
  const onCancel = () => giveUp('was interrupted');
  cancel.addEventListener('abort', onCancel);

  const [state, [code]] = await Promise.all([text(child.stdout).catch(() => ''), once(child, 'close')]);
  clearTimeout(timer);
  cancel.removeEventListener('abort', onCancel);
  if (reason || code !== 0) throw new Error(`\`state pull\` ${reason ?? 'failed'}`);
  return state;
}
