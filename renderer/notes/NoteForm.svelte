<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Note } from '../../shared/model/analysis.ts';
  import { ask } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  interface Props {
    on: Note['on'];
    /** With an id, that note is rewritten. */
    id?: string;
    oninput?: () => void;
    children: Snippet;
  }

  let { on, id, oninput, children }: Props = $props();
  const explorer = useExplorer();
  const { texts } = explorer.noteDrafts;
  const text = $derived(texts.get(id ?? '') ?? '');

  function save(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    session.attempt(async () => {
      explorer.notes = await ask('saveNote', { id, on, text: text.trim() });
      texts.delete(id ?? '');
    });
  }

  function press(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key === 'Escape') event.currentTarget.blur();
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) save(event);
  }
</script>

<form class="stack" onsubmit={save}>
  <textarea
    aria-label={id ? 'Text of the note' : 'New note'}
    placeholder="What should a reader of the report know?"
    rows="3"
    maxlength="20000"
    bind:value={() => text, (typed) => (oninput?.(), texts.set(id ?? '', typed))}
    onkeydown={press}
    {@attach (element) => element.focus()}></textarea>
  <div class="inline">
    {@render children()}
    <button class="button primary" disabled={!text.trim()}>{id ? 'Save' : 'Add note'}</button>
  </div>
</form>

<style>
  textarea {
    resize: vertical;
  }

  .inline {
    justify-content: flex-end;
  }
</style>
