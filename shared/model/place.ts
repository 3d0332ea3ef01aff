/** Where something was read. `file` is relative to what the user opened, with forward slashes; lines count from 1. */
export interface Place {
  file: string;
  line?: number;
}

export const formatPlace = ({ file, line }: Place): string => (line ? `${file}:${line}` : file);

/** One stop of a value on its way through the configuration. */
export interface Hop {
  /** `local.a`, `module.m["k"].var.b`, `module.m.output.c`, or an instance with its attribute. */
  name: string;
  place?: Place;
  /** The source text of the expression there. */
  expression?: string;
}
