import type { Loading } from '../../open/reader.ts';

/** Shorter loads end before anyone could read a word. */
const QUIET_MS = 700;

/** Shows how far a long load has got, on standard error and only at a terminal. */
export async function withProgress<Result>(
  load: (onProgress?: (progress: Loading) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return load();
  const start = Date.now();
  let shown = '';
  try {
    return await load(({ done, total }) => {
      const text = `Reading: ${total > 0 ? Math.floor((100 * done) / total) : 0}%`;
      if (text !== shown && Date.now() - start > QUIET_MS) stderr.write(`\r${(shown = text)}`);
    });
  } finally {
    if (shown) stderr.write(`\r${' '.repeat(shown.length)}\r`);
  }
}
