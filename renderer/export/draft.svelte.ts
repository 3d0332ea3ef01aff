import { SvelteSet } from 'svelte/reactivity';
import { SECTIONS } from '../../shared/model/analysis.ts';
import type { Finding } from '../../shared/model/finding.ts';
import type { ExportOptions } from '../../shared/report/options.ts';

/** The choices for an export. They outlast the dialog, so that a string masked once is not forgotten the next time. */
export class Draft {
  format = $state<ExportOptions['format']>('md');
  realValues = $state(false);
  readonly findings: SvelteSet<string>;
  readonly sections = new SvelteSet(SECTIONS);
  readonly keep = new SvelteSet<string>();
  readonly also = new SvelteSet<string>();
  readonly except = new SvelteSet<string>();

  constructor(findings: Finding[]) {
    this.findings = new SvelteSet(findings.map(({ id }) => id));
  }

  get options(): ExportOptions {
    const { format, realValues, findings, sections, keep, also, except } = this;
    return {
      format,
      realValues,
      findings: [...findings],
      sections: [...sections],
      keep: [...keep],
      also: [...also],
      except: realValues ? [...except] : [],
    };
  }
}
