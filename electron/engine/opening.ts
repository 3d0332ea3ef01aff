import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { EngineEvent, Opened, RootChoice } from '../../shared/api.ts';
import { investigate, rootsOf } from '../../shared/diagnose/investigate.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { messageOf } from '../../shared/result.ts';
import { shelfAt, shelfFor, type Shelf } from '../store/directory.ts';
import { findEntry } from '../store/history.ts';
import { installationKey, KEY_BYTES } from '../store/key.ts';
import { pack, unpack } from '../store/packing.ts';
import { recall } from '../store/recall.ts';
import { loneBundle } from './evidence/bundle.ts';
import { loadEvidence, locate, type Progress } from './evidence/load.ts';
import { keptSubject } from './kept-subject.ts';
import { liveSubject } from './live-subject.ts';
import type { Load, Source } from './protocol.ts';
import type { Subject } from './subject.ts';

/** What a load found. */
export interface Loaded extends Pick<Opened, 'from' | 'roots' | 'root'> {
  is: 'loaded';
  subject: Subject;
  shelf: Shelf;
  /** Its id, if it came from the history. */
  kept?: string;
  /** Those that came in a bundle. */
  notes?: Analysis['notes'];
  /** Files and directories whose change makes it stale. */
  watched?: string[];
}

type Emit = (event: EngineEvent) => void;

const PROGRESS_MS = 50;

export async function open({ source, ...choice }: Load, emit: Emit): Promise<Loaded | RootChoice> {
  if (source.is !== 'history') return openEvidence(source, choice, emit);
  const { shelf, run } = await findEntry(source.id);
  if (run) {
    const subject = keptSubject(run.analysis);
    return { is: 'loaded', from: 'history', subject, shelf, kept: run.kept.id, roots: [], root: null };
  }
  if (!shelf.opening) throw new Refusal(`Only the kept runs of ${shelf.name} can be opened again.`);
  const { paths, root } = shelf.opening;
  return openEvidence({ is: 'files', paths }, { ...choice, root: choice.root ?? root }, emit);
}

async function openEvidence(
  source: Exclude<Source, { is: 'history' }>,
  choice: Omit<Load, 'source'>,
  emit: Emit,
): Promise<Loaded | RootChoice> {
  const { paths, uploaded } = source.is === 'files' ? source : { paths: [], uploaded: false };
  const pasted = source.is === 'paste' ? source.text : undefined;
  const evidence = await loadEvidence(paths, { pasted, onProgress: reporter(emit) });
  const base = locate(paths);

  const analysis = await loneBundle(paths, evidence);
  if (analysis) {
    const subject = keptSubject(unpack((await pack(analysis)).bytes));
    const shelf = shelfFor(analysis.overview.name, analysis.overview);
    return { is: 'loaded', from: 'bundle', subject, shelf, notes: analysis.notes, roots: [], root: null };
  }

  const roots = rootsOf(evidence);
  const root = roots.length > 1 ? roots.find((root) => root === choice.root) : roots[0];
  if (roots.length > 1 && root === undefined) return { is: 'root-choice', roots };
  const directory = source.is === 'files' && !uploaded ? join(base, root ?? '') : undefined;

  emit({ is: 'progress', doing: 'Tracing values' });
  const memory = directory === undefined ? undefined : await recall(directory);
  const investigation = investigate(evidence, { root, run: choice.run, memory });
  emit({ is: 'progress', doing: 'Masking secrets' });
  const subject = liveSubject(investigation, keyOrRandom(emit), { base, pasted });

  const { overview } = subject;
  const { before, after } = investigation.scene.run;
  // A browser does not say where an upload came from, and many folders share a name; the lineage tells them apart.
  const shelf = directory
    ? shelfAt(directory, { paths, root })
    : shelfFor(overview.name, uploaded ? [root, (after ?? before)?.lineage] : overview);
  const used = evidence.files.filter(({ path, format }) => format !== 'other' || evidence.texts.has(path));
  const watched = directory ? [...paths, ...used.map(({ path }) => join(base, path))] : undefined;
  return { is: 'loaded', from: source.is, subject, shelf, roots, root: root ?? null, watched };
}

function reporter(emit: Emit): (progress: Progress) => void {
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
