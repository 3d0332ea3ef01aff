import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { joinPaths } from '../../shared/config/modules/files.ts';
import type { EvidenceFile } from '../../shared/model/evidence.ts';
import { UNRECORDED_WORKSPACE } from '../../shared/model/run.ts';
import type { RootedEvidence } from '../../shared/trace/roots.ts';
import { open, type Investigated } from '../open/open.ts';
import { readBytes, type Bytes } from '../open/read-file.ts';
import { optionalIn, type Capture, type Stretch } from './capture.ts';
import { addTimes } from './clock.ts';
import { workspaceAt } from './data-directory.ts';
import { applies, isDirect, readInvocation, type Invocation } from './invocation.ts';
import { addMovedModules } from './modules.ts';
import { ownPartOf } from './own-log.ts';
import { rereadable, within } from './read-once.ts';
import { addVariables } from './variables.ts';
import { workingDirectory } from './working-directory.ts';

type Content = Pick<Bytes, 'head' | 'rest'>;

const NAMES = { before: '(state before)', log: '(debug log)', output: '(console)', after: '(state after)' };

const held = ({ buffer, byteOffset, length }: Uint8Array): Content => ({
  head: Buffer.from(buffer, byteOffset, length),
});

async function streamed({ path, start, end }: Stretch): Promise<Content> {
  const rest = createReadStream(path, { start, end, highWaterMark: 1024 * 1024 })[Symbol.asyncIterator]();
  const { value: head = Buffer.alloc(0) } = await rest.next();
  return { head, rest };
}

const isNewer = (path: string, than: number) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= than;

/** What Terraform was told. Behind a wrapper or Terragrunt only its log knows. */
function toldTo(invocation: Invocation, directory: string, log?: EvidenceFile): Invocation | undefined {
  if (isDirect(invocation)) return invocation;
  const args = log?.pieces.find((piece) => piece.is === 'command')?.args;
  return args?.length ? readInvocation(args, directory) : undefined;
}

/**
 * What this very command produced, with the configuration. Files that earlier runs left are not its evidence.
 * Null for a command that neither planned nor applied.
 */
export async function gather(capture: Capture, key: Uint8Array): Promise<Investigated | null> {
  const { invocation, output, log, before, after, present, startedAt, gaps } = capture;
  const { directory, tool } = invocation;
  if (output.length === 0 || !existsSync(directory)) return null;
  const optional = optionalIn(gaps);
  const read = (what: string, path: string, content: () => Content | Promise<Content>) =>
    optional(what, async () => ({
      ...(await readBytes({ path, size: 0, ...(await content()) })).reading,
      path,
      modified: 0,
    }));
  const readState = (when: 'before' | 'after') => {
    const bytes = capture[when]?.bytes;
    // An empty line is what some versions pull where there is no state yet.
    return bytes && bytes.length > 2 ? read(`the state ${when} the apply`, NAMES[when], () => held(bytes)) : undefined;
  };

  const logged =
    log && (await read('a debug log', NAMES.log, async () => streamed(await ownPartOf(log, invocation, gaps))));
  const cache = await optional("the unit's cache", () => workingDirectory(invocation));
  const workedIn = cache ?? directory;
  // A cache in the usual place is then that of an earlier run.
  const opening = invocation.downloadDirectory ? cache : directory;
  const told = toldTo(invocation, workedIn, logged);
  const { verb, planFile, variables } = told ?? invocation;
  const from = isDirect(invocation) ? directory : (told?.directory ?? workedIn);
  const printed = await read('the console output', NAMES.output, () => held(output));
  await optional('the times of the operations', () => addTimes(printed?.pieces ?? [], capture));
  // A plan that failed may have left the file of an earlier one.
  const plan =
    planFile && (applies({ verb }) || isNewer(within(from, planFile), startedAt))
      ? await read(`the plan in ${planFile}`, relative(directory, resolve(from, planFile)).replaceAll(sep, '/'), () =>
          held(readFileSync(rereadable(within(from, planFile)))),
        )
      : undefined;
  // In the order in which they came about, since times break ties.
  const files = [await readState('before'), plan, logged, printed, await readState('after')]
    .filter((file) => file !== undefined)
    .map((file, index) => ({ ...file, modified: startedAt + index }));
  const holds = (what: string) => files.some(({ pieces }) => pieces.some(({ is }) => is === what));
  if (!holds('plan') && !holds('apply')) return null;
  if (holds('apply') && !invocation.state && verb !== 'plan') {
    gaps.push('went without the state: it is read only when terraform, tofu or terragrunt applies one root');
  }

  // A saved plan brings its own variables, and today's say nothing of them.
  const isHidden = !told || (applies({ verb }) && planFile !== undefined);
  const hidden = isHidden ? 'everything' : tool ? undefined : 'environment';
  async function onRead(evidence: RootedEvidence): Promise<void> {
    const { texts, roots } = evidence;
    const unwritten = { before: before?.pulled, after: after?.pulled, log: log?.isPrivate };
    const neverOnDisk = (['before', 'after', 'log'] as const).filter((one) => unwritten[one]).map((one) => NAMES[one]);
    evidence.neverOnDisk = neverOnDisk;
    for (const { directory: root } of roots) {
      const site = { ...invocation, directory: join(opening ?? directory, root) };
      // Terragrunt writes files of its own as it starts.
      const since = isDirect(invocation) ? startedAt : undefined;
      const given = { ...site, env: process.env, flags: variables, present, since, hidden } as const;
      await optional('the downloaded modules', () => addMovedModules(texts, root, site));
      // A wrapper may have chosen another, which matters only where the configuration asks.
      const isInDoubt =
        !tool &&
        !site.workspace &&
        [...texts.values()].some((text) => /\b(terraform|tofu)\.(workspace|env)\b/.test(text));
      const workspace = isInDoubt ? undefined : await optional('the workspace', () => workspaceAt(site));
      texts.set(joinPaths(root, '.terraform/environment'), workspace ?? UNRECORDED_WORKSPACE);
      await optional('the variables', () => neverOnDisk.push(...addVariables(texts, root, given, gaps)));
    }
  }
  async function openWith(paths: string[]): Promise<Investigated> {
    const opened = await open({ paths, captured: files }, { key, root: '', onRead });
    if (opened.is !== 'investigation') throw new Error(`${basename(directory)} holds several root modules`);
    return { ...opened, base: directory };
  }
  return (await optional('the configuration', () => openWith(opening ? [opening] : []))) ?? openWith([]);
}
