import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quote } from '../../shared/model/shell.ts';
import type { CapturedState } from './capture.ts';
import { backendAt, workspaceAt } from './data-directory.ts';
import type { Invocation } from './invocation.ts';
import { pullState } from './process/pull-state.ts';
import { isReadOnce, pipeInReach, rereadable, within } from './read-once.ts';
import { workingDirectory } from './working-directory.ts';

/** What is meant for the apply alone. With Terragrunt's, a pull would empty the cache, create buckets or write files. */
const FOR_THE_APPLY =
  /^(TF_(LOG|CLI_ARGS)|(TG|TERRAGRUNT)_(SOURCE_UPDATE|BACKEND_BOOTSTRAP|REPORT_|INPUTS_DEBUG|DEBUG|PROVIDER_CACHE$))/;

function environmentFor({ tool, variables }: Invocation): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !FOR_THE_APPLY.test(name));
  // OpenTofu's backend and encryption blocks may read variables. Unlike arguments, these are hidden from other users.
  const given = tool === 'tofu' ? variables.map(({ name, value }) => quote(`-${name}=${value}`)) : [];
  return {
    ...Object.fromEntries(kept),
    TF_CLI_ARGS_state_pull: given.join(' '),
    // Terragrunt must not start an `init` that we might cut short.
    TG_NO_AUTO_INIT: 'true',
    TERRAGRUNT_NO_AUTO_INIT: 'true',
  };
}

/** Where the state is, if no backend has it. */
function localFile(invocation: Invocation): string | undefined {
  if (invocation.tool === 'terragrunt' || backendAt(invocation)) return undefined;
  const workspace = workspaceAt(invocation);
  return join(
    invocation.directory,
    workspace === 'default' ? '' : `terraform.tfstate.d/${workspace}`,
    'terraform.tfstate',
  );
}

/** The input that a `state pull` could take from the apply, or wait for in vain after it. */
function contested(invocation: Invocation, pull: string[], env: NodeJS.ProcessEnv): string | undefined {
  const { tool, directory, variables } = invocation;
  const files = tool === 'tofu' ? variables.filter(({ name }) => name === 'var-file') : [];
  const named = files.find(({ value = '' }) => isReadOnce(within(directory, value)))?.value;
  return named ?? pipeInReach(directory, pull.slice(1), env);
}

/** Decides before the apply whether a pull is safe, since a pipe may be gone after it. Reading rejects with the reason. */
export function stateReader(invocation: Invocation) {
  const { state } = invocation;
  const env = environmentFor(invocation);
  const pipe = state && 'pull' in state ? contested(invocation, state.pull, env) : undefined;
  const read = async (path: string) => ({ bytes: await readFile(rereadable(path)), pulled: false });

  return async (when: 'before' | 'after', cancel: AbortSignal): Promise<CapturedState | undefined> => {
    if (!state) return undefined;
    if (!('pull' in state)) {
      const named = state[when] && within(await workingDirectory(invocation), state[when]);
      return named && existsSync(named) ? read(named) : undefined;
    }
    const file = localFile(invocation);
    const local = file && existsSync(file) ? await read(file) : undefined;
    if (local && !local.bytes.includes('"encryption_version"')) return local;
    if (!pipe) return { bytes: await pullState(state.pull, env, cancel), pulled: true };
    if (file && !local) return undefined;
    throw new Error(`\`state pull\` might read ${pipe}, which can be read only once`);
  };
}
