// For the history, which must not be the first to put a value on this disk in clear.
import type { Analysis } from '../../model/analysis.ts';
import { discloser } from '../disclose.ts';
import { digestOf } from '../placeholder.ts';
import { AS_IT_IS, type Policy } from '../policy.ts';
import type { Names } from './names.ts';
import { standInPolicy } from './policy.ts';
import { among } from './words.ts';

export interface Seen {
  /** The console output, and the texts that are on disk. */
  texts: string[];
  /** Otherwise the resources come from a file on disk, and are kept as they are. */
  isStatePulled: boolean;
  names: Names;
}

/** The stand-ins are keyed, so that a word has the same one in every kept run. */
export function withoutUnwritten(analysis: Analysis, { texts, isStatePulled, names }: Seen, key: Uint8Array): Analysis {
  const numberOf = (word: string) => parseInt(digestOf(key, word), 16) % 10_000_000;
  const standIns = standInPolicy(names, { stays: among(texts), numberOf });
  const policy: Policy = {
    ...standIns,
    key: isStatePulled ? standIns.key : AS_IT_IS.key,
    file: AS_IT_IS.file,
    code: (code, file) => (file?.endsWith('.tfvars') ? standIns.code(code, file) : code),
  };
  const { resources, edges } = analysis;
  const shown = discloser(policy).analysis(isStatePulled ? analysis : { ...analysis, resources: [], edges: [] });
  return {
    ...shown,
    ...(isStatePulled ? {} : { resources, edges }),
    overview: { ...shown.overview, name: analysis.overview.name, standIns: isStatePulled || undefined },
    masked: analysis.masked,
  };
}
