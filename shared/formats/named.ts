import type { Format } from '../model/evidence.ts';

/** Terraform itself knows these by name. It ignores hidden files and editors' backups. */
const NAMES: [RegExp, Format][] = [
  [/(^|\/)\.terraform\/modules\/modules\.json$/, 'module-manifest'],
  [/(^|\/)\.terraform\/environment$/, 'workspace'],
  [/(^|\/)\.terraform\.lock\.hcl$/, 'lock-file'],
  [/\.tfvars(\.json)?$/, 'variables'],
  [/(^|\/)[^./][^/]*\.(tf|tofu)(\.json)?$/, 'configuration'],
];

export const formatByName = (path: string): Format | undefined => NAMES.find(([name]) => name.test(path))?.[1];

/** Other people's modules bring read-mes and fixtures, which say nothing about this run. */
export const isDownloaded = (path: string): boolean => /(^|\/)\.terraform\/modules\/[^/]+\//.test(path);
