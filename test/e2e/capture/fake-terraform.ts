import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { scratch } from '../../support/cases.ts';

/** A shell script in Terraform's place. Its parts can leave notes in `$NOTES`; `calls` has every argument list. */
export function fakeTerraform({ apply = '', pull = '', name = 'terraform', cwd = scratch() }) {
  const [notes, tmp] = [scratch(), scratch()];
  const script = `#!/bin/sh
    { printf '[%s]' "$@"; echo; } >> "$NOTES/calls"
    await() { until [ -f "$NOTES/$1" ] || [ ! -d "$NOTES" ]; do sleep 0.05; done; }
    case "$*" in
      *'state pull'*) ${pull} ;;
      *) ${apply} ;;
    esac`;
  writeFileSync(join(notes, name), script, { mode: 0o755 });
  const env = { PATH: notes + delimiter + process.env.PATH, NOTES: notes, TMPDIR: tmp, FAULTLINE_HOME: scratch() };
  return {
    cwd,
    env,
    /** The lines of a note. */
    read: (note: string) =>
      existsSync(join(notes, note)) ? readFileSync(join(notes, note), 'utf8').trimEnd().split('\n') : [],
    /** Ends an `await`. */
    release: (note: string) => writeFileSync(join(notes, note), ''),
  };
}
