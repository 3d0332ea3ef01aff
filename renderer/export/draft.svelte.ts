import { SvelteSet } from 'svelte/reactivity';
import type { Finding } from '../../shared/model/finding.ts';
import { SECTIONS, type ExportOptions, type Section } from '../../shared/report/options.ts';

export const SECTION_ENTRIES = Object.entries(SECTIONS) as [Section, string][];

/** The choices for an export. They outlast the dialog, so that a string masked once is not forgotten the next time. */
export class Draft {
  format = $state<ExportOptions['format']>('md');
  readonly findings: SvelteSet<string>;
  readonly sections = new SvelteSet(SECTION_ENTRIES.map(([section]) => section));
  readonly also = new SvelteSet<string>();
  readonly except = new SvelteSet<string>();

  constructor(findings: Finding[]) {
    this.findings = new SvelteSet(findings.map(({ id }) => id));
  }

  get options(): ExportOptions {
    const { format, findings, sections, also, except } = this;
    return { format, findings: [...findings], sections: [...sections], also: [...also], except: [...except] };
  }
}
