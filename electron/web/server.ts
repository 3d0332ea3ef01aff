import { createBirpc } from 'birpc';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { WebSocketServer, type WebSocket } from 'ws';
import type { EngineEvent } from '../../shared/api/calls.ts';
import { CONTENT_SECURITY_POLICY } from '../../shared/host.ts';
import type { LoopbackPage, LoopbackServer } from '../../shared/loopback.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { attempt, messageOf } from '../../shared/result.ts';
import { connect, type Client, type EngineProcess } from '../engine/client.ts';
import type { Offers } from '../engine/offers.ts';
import { Uploads } from './uploads.ts';

interface LoopbackOptions {
  /** Zero for any that is free. */
  port: number;
  /** The directory of the built page. */
  renderer: string;
  offers: Offers;
  spawn(): EngineProcess;
}

const HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

/**
 * The URL without its token, or undefined for a request that is not from our page. The token is in the path, as a
 * cookie would go to every server on this machine. Any port is let through, as a forwarded one may differ from ours.
 */
function admit({ url = '', method, headers: { host = '', origin, upgrade } }: IncomingMessage, prefix: string) {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return undefined;
  const readsOnly = method === 'GET' && !upgrade;
  if (origin !== `http://${host}` && !(readsOnly && origin === undefined)) return undefined;
  const [given, wanted] = [Buffer.from(url.slice(0, prefix.length)), Buffer.from(prefix)];
  return given.length === wanted.length && timingSafeEqual(given, wanted) ? url.slice(prefix.length - 1) : undefined;
}

/** Serves the explorer to this machine alone. */
export async function serveLoopback({ port, renderer, offers, spawn }: LoopbackOptions) {
  const prefix = `/${randomBytes(24).toString('base64url')}/`;
  const page = sirv(renderer);
  const uploads = new Uploads();
  const clients = new Set<Client>();
  // The first engine starts while the browser loads the page.
  const ahead = [startClient()];

  async function receive(request: IncomingMessage, response: ServerResponse, query: URLSearchParams) {
    const file = {
      path: query.get('path') ?? '',
      modified: Number(query.get('modified')),
      bytes: Number(request.headers['content-length']),
    };
    const result = await attempt(() => uploads.add(query.get('id') ?? '', file, request));
    if (result.ok) response.writeHead(204).end();
    else say(response, 400, result.failure.message);
  }

  function startClient() {
    const line: { emit?: (event: EngineEvent) => void } = {};
    const client = connect({ spawn, offers, emit: (event) => line.emit?.(event) });
    clients.add(client);
    return { client, line };
  }

  function talk(socket: WebSocket) {
    const { client, line } = ahead.pop() ?? startClient();
    line.emit = (event) => void rpc.emit(event);
    const calls: LoopbackServer = {
      call: client.call,
      beginUpload: () => uploads.begin(),
      finishUpload: (id) => attempt(async () => offers.offer(await uploads.finish(id), { uploaded: true })),
      abandonUpload: (id) => uploads.abandon(id),
    };
    const rpc = createBirpc<LoopbackPage, LoopbackServer>(calls, {
      post: (data) => socket.send(data),
      on: (listener) =>
        socket.on('message', (data) => Promise.resolve(listener(String(data))).catch(() => socket.close(1007))),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      eventNames: ['emit'],
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => void client.close().then(() => clients.delete(client)));
  }

  const sockets = new WebSocketServer({ noServer: true });
  // An upload of a large log over a slow tunnel may take any time.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const url = admit(request, prefix);
    if (url === undefined) return say(response, 403, 'Open the whole address that Faultline printed.');
    if (request.method === 'GET') return page(Object.assign(request, { url }), response);
    if (request.method !== 'PUT' || !url.startsWith('/upload?')) return say(response, 405, 'Not allowed.');
    void receive(request, response, new URLSearchParams(url.slice('/upload'.length)));
  });
  server.on('upgrade', (request, socket, head) => {
    if (admit(request, prefix) === '/socket') sockets.handleUpgrade(request, socket, head, talk);
    else socket.on('error', () => socket.destroy()).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    void ahead.pop()?.client.close();
    throw new Refusal(`cannot listen on port ${port}: ${messageOf(error)}`);
  });

  return {
    url: new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`),
    async close() {
      server.close();
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await Promise.all([...clients].map((client) => client.close()));
    },
  };
}

function say(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text);
}
