<script lang="ts">
  let { label, value, onchange }: { label: string; value?: string; onchange: (text: string) => void } = $props();
</script>

<input
  class="grow"
  type="search"
  aria-label={label}
  placeholder={label}
  maxlength="1000"
  spellcheck="false"
  value={value ?? ''}
  oninput={(event) => onchange(event.currentTarget.value)}
/>
