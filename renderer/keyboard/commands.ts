import { tinykeys } from 'tinykeys';
import { STAGE_WORDS } from '../../shared/explain/wording.ts';
import type { MenuCommand } from '../../shared/host.ts';
import { dialogs } from '../session/dialogs.svelte.ts';
import { navigation } from '../session/navigation.svelte.ts';
import { session } from '../session/session.svelte.ts';
import { switchTheme } from '../session/theme.ts';
import type { Explorer } from '../workspace/explorer.svelte.ts';
import { GRAPH_STAGES, PAGES } from '../workspace/view.ts';

export interface Command {
  label: string;
  /** In the notation of tinykeys. */
  keys?: string;
  /** The item of the desktop's menu that runs it. */
  menu?: MenuCommand;
  /** Undefined or false while it makes no sense. */
  run: (() => unknown) | false | undefined;
}

const ZOOM = 1.3;

function general(explorer?: Explorer): Command[] {
  const show = (is: 'palette' | 'paste' | 'history' | 'help' | 'export') => () => dialogs.show({ is });
  return [
    { label: 'Search and run commands', keys: '$mod+k', menu: 'palette', run: show('palette') },
    { label: 'Search', keys: '/', menu: 'search', run: explorer && show('palette') },
    { label: 'Export a report', keys: 'e', menu: 'export', run: explorer && show('export') },
    { label: 'Open a folder', keys: 'o', menu: 'open-folder', run: () => session.pick('folder') },
    { label: 'Open files', menu: 'open-files', run: () => session.pick('files') },
    { label: 'Paste an error', menu: 'paste-error', run: show('paste') },
    { label: 'Reload the files', menu: 'reload', run: explorer?.opened.live && (() => session.reload()) },
    { label: 'History', keys: 'h', menu: 'history', run: show('history') },
    { label: 'Start screen', menu: 'home', run: explorer && (() => navigation.push(undefined)) },
    { label: 'Switch between light and dark', keys: 't', run: switchTheme },
    { label: 'Keyboard shortcuts', keys: '?', menu: 'help', run: show('help') },
  ];
}

function moving(explorer?: Explorer): Command[] {
  const hasFindings = explorer && explorer.overview.findings.length + explorer.risks.length > 0;
  const { reason, reviewing } = explorer ?? {};
  const step = (by: 1 | -1) =>
    explorer?.view.page === 'review' ? () => explorer.stepReason(by) : hasFindings && (() => explorer.stepFinding(by));
  return [
    ...PAGES.map((page, i) => ({
      label: `Go to ${page}`,
      keys: String(i + 1),
      run: explorer && (page !== 'review' || !!explorer.reviewing) && (() => explorer.go({ page, place: null })),
    })),
    { label: 'Next finding, risk or reason', keys: 'j', run: step(1) },
    { label: 'Previous finding, risk or reason', keys: 'k', run: step(-1) },
    {
      label: 'Tick the reason off',
      keys: 'd',
      run: reason && reviewing ? () => session.attempt(() => reviewing.toggle(reason)) : undefined,
    },
    { label: 'Back', keys: '[', menu: 'back', run: navigation.canGoBack && (() => history.back()) },
    { label: 'Forward', keys: ']', menu: 'forward', run: navigation.canGoForward && (() => history.forward()) },
    { label: 'Write a note', keys: 'n', run: explorer && (() => explorer.showPanel('notes')) },
  ];
}

function onGraph(explorer?: Explorer): Command[] {
  const canvas = explorer?.canvas;
  const selected = explorer?.view.selected;
  const inquiry = (ask: 'unknown' | 'replacement' | 'readers') =>
    explorer && !!selected && (() => explorer.inquire({ ask, resource: selected.resource, path: selected.path }));
  return [
    { label: 'Put the keys on the graph', keys: 'g', run: canvas?.focus && (() => canvas.focus?.()) },
    { label: 'Widen the graph', keys: 'w', run: explorer && (() => explorer.widen()) },
    { label: 'Fit the graph to the window', keys: 'f', run: canvas && (() => canvas.fit()) },
    { label: 'Zoom in', keys: '+', run: canvas && (() => canvas.zoomBy(ZOOM)) },
    { label: 'Zoom out', keys: '-', run: canvas && (() => canvas.zoomBy(1 / ZOOM)) },
    ...GRAPH_STAGES.map((stage) => ({
      label: `Show values: ${STAGE_WORDS[stage]}`,
      keys: STAGE_WORDS[stage].charAt(0),
      run: explorer?.overview.stages.includes(stage) && (() => explorer.adjust({ stage })),
    })),
    { label: 'Why is the selection unknown?', keys: 'u', run: inquiry('unknown') },
    { label: 'Why is the selection replaced?', keys: 'x', run: inquiry('replacement') },
    { label: 'What reads the selection?', keys: 'r', run: inquiry('readers') },
    { label: 'Clear the selection', keys: 'Escape', run: explorer && !!selected && (() => explorer.select(null)) },
  ];
}

/** By the heading that the help shows them under. */
export const commandGroups = (): Record<string, Command[]> => ({
  General: general(session.showing),
  'Moving around': moving(session.showing),
  Graph: onGraph(session.showing),
});

export const allCommands = (): Command[] => Object.values(commandGroups()).flat();

export function runMenuCommand(menu: MenuCommand) {
  const run = allCommands().find((command) => command.menu === menu)?.run;
  if (run) run();
}

/** Plain keys belong to a field while it is typed in, and every key to a dialog or menu while it is open. */
function isTaken(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.matches('input, textarea, select');
  const plain = !event.ctrlKey && !event.metaKey;
  return event.defaultPrevented || (typing && plain) || document.querySelector('dialog, :popover-open') !== null;
}

export function listenToKeys(): () => void {
  const bindings = allCommands().flatMap(({ keys }) => {
    if (!keys) return [];
    const press = (event: KeyboardEvent) => {
      const run = allCommands().find((command) => command.keys === keys)?.run;
      if (!run || isTaken(event)) return;
      event.preventDefault();
      run();
    };
    // Whether a sign or a digit takes Shift depends on the keyboard's layout.
    const spellings = /^[^a-z]$/.test(keys) ? [keys, `Shift+${keys}`] : [keys];
    return spellings.map((spelling) => [spelling, press] as const);
  });
  return tinykeys(window, Object.fromEntries(bindings));
}
