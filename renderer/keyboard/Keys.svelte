<script lang="ts">
  const MODIFIER = navigator.platform.startsWith('Mac') ? '⌘' : 'Ctrl ';

  let { keys }: { keys: string } = $props();
</script>

<kbd>
  {keys
    .replace('$mod+', MODIFIER)
    .replace(/\b[a-z]$/, (key) => key.toUpperCase())
    .replace('Escape', 'Esc')}
</kbd>
