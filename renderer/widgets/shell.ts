import type { Shell } from '../../shared/model/shell.ts';

/** The one that a copied command is most likely pasted into. */
export const SHELL: Shell = navigator.userAgent.includes('Windows') ? 'powershell' : 'posix';
