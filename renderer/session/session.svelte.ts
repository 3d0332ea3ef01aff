import { tick } from 'svelte';
import type { Answers, History, Offer } from '../../shared/api/answers.ts';
import type { Argument } from '../../shared/api/arguments.ts';
import type { Result } from '../../shared/api/calls.ts';
import type { HostEvent } from '../../shared/host.ts';
import { messageOf } from '../../shared/result.ts';
import { openReviewing } from '../review/reviewing.svelte.ts';
import { Explorer } from '../workspace/explorer.svelte.ts';
import { dialogs } from './dialogs.svelte.ts';
import { ask, Failed, host, unwrap } from './engine.ts';
import { navigation, type Visit } from './navigation.svelte.ts';

type Choice = Argument<'reload'>;

/** What is open, and everything that opens something. */
class Session {
  started = $state(false);
  example = $state.raw<Offer | null>(null);
  history = $state.raw<History>({ directories: [], problem: null });
  explorer = $state.raw<Explorer>();

  progress = $state.raw<{ doing: string; fraction?: number }>();
  failure = $state<string>();
  warning = $state<string>();
  died = $state<string>();
  filesChanged = $state(false);

  /** Absent on the start screen, where Back also leads from one visit into an earlier one. */
  readonly showing = $derived(navigation.at?.visit.id === this.explorer?.visit.id ? this.explorer : undefined);

  async start() {
    await this.attempt(async () => {
      const { launched, example, history } = await ask('home', undefined);
      [this.example, this.history] = [example, history ?? this.history];
      const visit = navigation.at?.visit;
      const source = visit?.source;
      if (visit && source) await this.#load(() => ask('open', source), visit);
      else if (launched) await this.open(launched.id);
      if (!history) void this.refreshHistory();
    });
    this.started = true;
  }

  hear(event: HostEvent) {
    if (event.is === 'progress') this.progress = event;
    else if (event.is === 'files-changed') this.filesChanged = true;
    else if (event.is === 'warning') this.warning = event.message;
    else if (event.is === 'died') this.died = event.message;
    else if (event.is === 'offered') this.open(event.offer.id);
    else if (event.is === 'kept') this.refreshHistory();
  }

  /** Runs something that the user asked for, and shows its failure. */
  async attempt(action: () => Promise<unknown>) {
    try {
      await action();
    } catch (error) {
      const kind = error instanceof Failed ? error.failure.kind : 'fault';
      if (kind === 'died') this.died = messageOf(error);
      else if (kind !== 'cancelled') this.failure = messageOf(error);
    }
  }

  open = (id: string, root?: string): Promise<void> =>
    this.#load(
      () => ask('open', { id, root }),
      newVisit({ id, root }),
      (chosen) => this.open(id, chosen),
    );

  paste = (text: string) => this.#load(() => ask('paste', { text }), newVisit());

  pick = (what: 'folder' | 'files') => this.#accept(host.pick(what));
  drop = (transfer: DataTransfer) => this.#accept(host.drop(transfer));

  /** Reads the same evidence again, perhaps for another of its roots or runs. */
  reload = (choice: Choice = {}): Promise<void> => {
    const source = this.explorer?.visit.source;
    return this.#load(
      () => ask('reload', choice),
      newVisit(source && { id: source.id, root: choice.root ?? source.root, run: choice.run }),
    );
  };

  /** After the engine died: the same evidence, and the view that the user had. */
  recover = async () => {
    this.died = undefined;
    if (this.explorer) await this.#load(() => ask('reload', {}), this.explorer.visit);
  };

  cancel = () => this.attempt(() => ask('cancel', undefined));

  refreshHistory = () => this.attempt(async () => (this.history = await ask('history', undefined)));
  erase = (id: string) =>
    this.attempt(async () => {
      this.history = await ask('erase', { id });
      await this.#refreshNotes();
    });

  async #accept(offered: Promise<Result<Offer | null>>) {
    await this.attempt(async () => {
      const offer = unwrap(await offered.finally(() => (this.progress = undefined)));
      if (offer) await this.open(offer.id);
    });
  }

  async #load(call: () => Promise<Answers['open']>, visit: Visit, choose = (root: string) => this.reload({ root })) {
    dialogs.close();
    this.failure = this.warning = undefined;
    this.progress = { doing: 'Reading' };
    await this.attempt(async () => {
      const answer = await call();
      if (answer.is === 'root-choice') return dialogs.show({ is: 'roots', roots: answer.roots, choose });

      const unapplied = answer.overview.run.outcome === 'not-applied';
      const [risks, reviewing] = await Promise.all([
        unapplied ? ask('risks', undefined) : [],
        unapplied ? openReviewing() : null,
      ]);
      this.explorer = new Explorer(visit, answer, risks, reviewing, (run) => this.reload({ run }));
      this.filesChanged = false;
      this.died = undefined;
      if (navigation.at?.visit.id !== visit.id) this.explorer.enter(this.started ? 'push' : 'replace');
    });
    this.progress = undefined;
    // After the page has asked for its graph, which must not wait for the history to be opened.
    await tick();
    await this.#refreshNotes();
  }

  #refreshNotes = () =>
    this.attempt(async () => {
      const { explorer } = this;
      if (explorer) explorer.notes = await ask('notes', undefined);
    });
}

const newVisit = (source?: Visit['source']): Visit => ({ id: crypto.randomUUID(), source });

export const session = new Session();
