import type { BirpcReturn } from 'birpc';
import type { Offer } from '../../shared/api/answers.ts';
import type { EngineEvent, Result } from '../../shared/api/calls.ts';
import type { LoopbackPage, LoopbackServer } from '../../shared/loopback.ts';
import { fail } from '../../shared/result.ts';
import type { Chosen } from './files.ts';

export async function upload(
  files: Chosen[],
  server: BirpcReturn<LoopbackServer, LoopbackPage>,
  emit: (event: EngineEvent) => void,
  signal: AbortSignal,
): Promise<Result<Offer>> {
  const id = await server.beginUpload();
  const total = files.reduce((sum, { file }) => sum + file.size, 1);
  let sent = 0;
  for (const { path, file } of files) {
    emit({ is: 'progress', doing: `Copying ${path}`, fraction: sent / total });
    const query = new URLSearchParams({ id, path, modified: String(file.lastModified) });
    const response = await fetch(`upload?${query}`, { method: 'PUT', body: file, signal }).catch(() => undefined);
    if (signal.aborted || response?.ok === false) {
      await server.abandonUpload(id);
      return response?.ok === false ? fail('refused', await response.text()) : fail('cancelled', 'Cancelled.');
    }
    // One file that the browser cannot read must not hide the rest.
    if (!response) emit({ is: 'warning', message: `The browser could not read ${path}, so it is left out.` });
    sent += file.size;
  }
  return server.finishUpload(id);
}
