import { createBirpc } from 'birpc';
import type { ExportedFile, Offer } from '../../shared/api/answers.ts';
import type { Result } from '../../shared/api/calls.ts';
import { isOwnLink, type Bridge, type Host, type HostEvent } from '../../shared/host.ts';
import type { LoopbackPage, LoopbackServer } from '../../shared/loopback.ts';
import { attempt, fail, succeed } from '../../shared/result.ts';
import { droppedFiles, pickedFiles, type Chosen } from './files.ts';
import { upload } from './upload.ts';

const GONE = 'Faultline is no longer running. Start it again and open the address that it prints.';

/** The host's services in a browser, where opening uploads and saving downloads. */
export function connectLoopback(): Omit<Host, 'home' | 'api'> & Pick<Bridge, 'call'> {
  const listeners = new Set<(event: HostEvent) => void>();
  const emit = (event: HostEvent) => listeners.forEach((listener) => listener(event));

  const socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')));
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
  const server = createBirpc<LoopbackServer, LoopbackPage>(
    { emit },
    {
      post: (data) => void opened.then(() => socket.send(data)),
      on: (receive) => socket.addEventListener('message', ({ data }) => receive(data)),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      timeout: -1,
    },
  );
  socket.addEventListener('close', () => {
    server.$close(new Error(GONE));
    emit({ is: 'died', message: GONE });
  });

  let uploading = new AbortController();
  async function offer(choice: Promise<Chosen[]>): Promise<Result<Offer | null>> {
    const files = await attempt(() => choice);
    if (!files.ok) return files;
    if (files.value.length === 0) return succeed(null);
    uploading = new AbortController();
    return upload(files.value, server, emit, uploading.signal).catch(() => fail('died', GONE));
  }

  return {
    call(method, argument) {
      if (method === 'cancel') uploading.abort();
      return server.call(method, argument).catch(() => fail('died', GONE));
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    pick: (what) => offer(pickedFiles(what)),
    drop: (transfer) => offer(droppedFiles(transfer)),
    save: (file) => attempt(() => download(file)),
    openLink(url) {
      if (isOwnLink(url)) window.open(url, '_blank', 'noopener,noreferrer');
    },
  };
}

function download({ name, type, base64 }: ExportedFile): boolean {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
