<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Search from '@lucide/svelte/icons/search';
  import SunMoon from '@lucide/svelte/icons/sun-moon';
  import icon from '../../assets/icon.svg';
  import RunPicker from '../history/RunPicker.svelte';
  import Keys from '../keyboard/Keys.svelte';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { navigation } from '../session/navigation.svelte.ts';
  import { switchTheme } from '../session/theme.ts';
  import Tabs from '../widgets/Tabs.svelte';
  import { useExplorer } from './explorer.svelte.ts';

  const explorer = useExplorer();
  const { findings, files } = explorer.overview;
  const { reasons } = explorer.reviewing?.review ?? {};
  const tabs = [
    ...(reasons ? [{ value: 'review', label: 'Review', count: reasons.length } as const] : []),
    { value: 'findings', label: 'Findings', count: findings.length + explorer.riskGroups.length },
    { value: 'resources', label: 'Resources' },
    { value: 'evidence', label: 'Evidence', warns: files.some(({ problems }) => problems.length > 0) },
    { value: 'log', label: 'Log' },
    // A plan that has yet to be applied has no timeline.
    ...(reasons ? [] : [{ value: 'timeline', label: 'Timeline' } as const]),
  ] as const;
</script>

{#snippet tool(Icon: typeof Search, label: string, onclick: () => void, enabled = true)}
  <button class="icon-button" aria-label={label} title={label} disabled={!enabled} {onclick}><Icon /></button>
{/snippet}

<header class="inline">
  <button class="icon-button" title="Start screen" onclick={() => navigation.push(undefined)}>
    <img src={icon} alt="Start screen" width="24" height="24" />
  </button>
  <Tabs label="Pages" {tabs} value={explorer.view.page} onchange={(page) => explorer.go({ page, place: null })} />
  <span class="pair">
    {@render tool(ArrowLeft, 'Back', () => history.back(), navigation.canGoBack)}
    {@render tool(ArrowRight, 'Forward', () => history.forward(), navigation.canGoForward)}
  </span>
  <div class="inline grow"><RunPicker /></div>
  <button class="button search" onclick={() => dialogs.show({ is: 'palette' })}>
    <Search /><span class="grow">Search</span><Keys keys="$mod+k" />
  </button>
  <span class="pair">
    {@render tool(SunMoon, 'Switch between light and dark', switchTheme)}
    {@render tool(CircleQuestionMark, 'Keyboard shortcuts', () => dialogs.show({ is: 'help' }))}
  </span>
  <button class="button primary" onclick={() => dialogs.show({ is: 'export' })}>Export report</button>
</header>

<style>
  header {
    flex: none;
    height: 44px;
    padding-inline: 12px;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }

  .pair {
    display: flex;
    gap: 2px;
  }

  .search {
    width: max(140px, 14vw);
    padding-right: 5px;
    color: var(--muted);
    font-weight: 400;
  }
</style>
