import type { File } from './strings.ts';

/** Where something was read. `file` is relative to what the user opened, with forward slashes; lines count from 1. */
export interface Place {
  file: File;
  line?: number;
}

export const formatPlace = ({ file, line }: Place): string => (line ? `${file}:${line}` : file);
