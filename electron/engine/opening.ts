import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Opened, RootChoice } from '../../shared/api/answers.ts';
import type { EngineEvent } from '../../shared/api/calls.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { messageOf } from '../../shared/result.ts';
import { open as openEvidence } from '../open/open.ts';
import type { Loading } from '../open/reader.ts';
import { directoryAt, directoryFor, directoryOfBundle, type Directory } from '../store/directory.ts';
import { findEntry, listHistory } from '../store/history.ts';
import { installationKey, KEY_BYTES } from '../store/key.ts';
import { pack, unpack } from '../store/packing.ts';
import { keptSubject } from './kept-subject.ts';
import { liveSubject } from './live-subject.ts';
import type { Load, Target } from './protocol.ts';
import type { Subject } from './subject.ts';
import type { Watched } from './watch.ts';

/** What a load found. */
export interface Loaded extends Pick<Opened, 'from' | 'roots' | 'root'> {
  is: 'loaded';
  subject: Subject;
  directory: Directory;
  /** Its id, if it came from the history. */
  kept?: string;
  /** Those that came in a bundle. */
  notes?: Analysis['notes'];
  /** What makes it stale by changing. */
  watched?: Watched;
}

type Emit = (event: EngineEvent) => void;

const PROGRESS_MS = 50;

export async function open({ target, ...choice }: Load, emit: Emit): Promise<Loaded | RootChoice> {
  if (target.is !== 'history') return openLive(target, choice, emit);
  const { directory, run } = await findEntry(target.id);
  if (run) {
    const subject = keptSubject(run.analysis, keyOrRandom(emit));
    return { is: 'loaded', from: 'history', subject, directory, kept: run.kept.id, roots: [], root: null };
  }
  if (!directory.opening) throw new Refusal(`Only the kept runs of ${directory.name} can be opened again.`);
  const { paths, root } = directory.opening;
  const gone = paths.find((path) => !existsSync(path));
  const latest = gone && (await listHistory()).find(({ id }) => id === directory.id)?.runs[0];
  if (latest) {
    emit({ is: 'warning', message: `${gone} is no longer there. This is its latest kept run.` });
    return open({ ...choice, target: { is: 'history', id: latest.id } }, emit);
  }
  return openLive({ is: 'files', paths }, { ...choice, root: choice.root ?? root }, emit);
}

async function openLive(
  target: Exclude<Target, { is: 'history' }>,
  choice: Omit<Load, 'target'>,
  emit: Emit,
): Promise<Loaded | RootChoice> {
  const { paths, uploaded } = target.is === 'files' ? target : { paths: [], uploaded: false };
  const pasted = target.is === 'paste' ? target.text : undefined;
  const key = keyOrRandom(emit);
  const onRead = () => emit({ is: 'progress', doing: 'Tracing values' });
  const opened = await openEvidence(
    { paths, pasted, uploaded },
    { ...choice, key, onProgress: reporter(emit), onRead },
  );
  if (opened.is === 'root-choice') return { is: 'root-choice', roots: opened.roots };
  if (opened.is === 'bundle') {
    const { analysis } = opened;
    const subject = keptSubject(unpack((await pack(analysis)).bytes), key);
    const directory = directoryOfBundle(analysis);
    return { is: 'loaded', from: 'bundle', subject, directory, notes: analysis.notes, roots: [], root: null };
  }

  const { investigation, mask, base, root, location } = opened;
  const { evidence } = investigation;
  const roots = await opened.roots();
  emit({ is: 'progress', doing: 'Masking secrets' });
  const subject = liveSubject(investigation, key, { base, pasted }, mask);

  const { overview } = subject;
  const { before, after } = investigation.scene.run;
  // A browser does not say where an upload came from, and many folders share a name; the lineage tells them apart.
  const directory = location
    ? directoryAt(location, { paths, root })
    : directoryFor(overview.name, uploaded ? [root, (after ?? before)?.lineage] : overview);
  const watched = location ? { paths, base, evidence } : undefined;
  return { is: 'loaded', from: target.is, subject, directory, roots, root, watched };
}

function reporter(emit: Emit): (progress: Loading) => void {
  let last = -Infinity;
  return ({ file, done, total }) => {
    if (performance.now() - last < PROGRESS_MS) return;
    last = performance.now();
    emit({ is: 'progress', doing: `Reading ${file}`, fraction: total > 0 ? done / total : undefined });
  };
}

function keyOrRandom(emit: Emit): Uint8Array {
  try {
    return installationKey();
  } catch (error) {
    emit({ is: 'warning', message: `Masked values will not compare with those of other runs: ${messageOf(error)}` });
    return randomBytes(KEY_BYTES);
  }
}
