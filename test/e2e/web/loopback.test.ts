import { createBirpc } from 'birpc';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { directoryAt } from '../../../electron/store/directory.ts';
import { listHistory } from '../../../electron/store/history.ts';
import { readNotes } from '../../../electron/store/notes.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { useHome } from '../../support/engine.ts';
import { startHost } from '../../support/host.ts';

const CASE = workdirOf('pricing-rules-publish');

async function send(url: string | URL, options: object = {}, body?: string) {
  const [response] = await once(request(url, options).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

async function dial(url: string, headers: object = { origin: new URL(url).origin }) {
  const socket = new WebSocket(`${url}socket`, { headers });
  await once(socket, 'open');
  const server = createBirpc(
    { emit() {} },
    {
      post: (data) => socket.send(data),
      on: (listener) => socket.on('message', listener),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    },
  );
  socket.on('close', () => server.$close());
  onTestFinished(() => socket.terminate());
  return { server, socket };
}

/** A host with the case open. */
async function openCase(env: Record<string, string>) {
  const host = await startHost([CASE], env);
  const { server } = await dial(host.url);
  const { value } = await server.call('open', { id: (await server.call('home')).value.launched.id });
  const on = value.overview.findings[0].origin;
  return { ...host, note: (text: string) => server.call('saveNote', { on, text }) };
}

const filesIn = (directory: string) => readdirSync(directory, { recursive: true }).map((name) => join(directory, name));

test('only our own page is served', async () => {
  const { url, printed } = await startHost([], { SSH_CONNECTION: 'yes' });
  const { origin, port, hostname } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  expect(printed.join()).toContain(`ssh -N -L ${port}:127.0.0.1:${port}`);

  const page = await send(url);
  expect([page.status, page.headers['content-type']]).toEqual([200, expect.stringContaining('text/html')]);
  expect(page.headers['content-security-policy']).toContain("default-src 'none'");
  expect(Object.keys(page.headers).join()).not.toContain('access-control');
  expect((await send(url, { headers: { host: 'localhost:9000' } })).status).toBe(200);

  const statusOf = async (...args: Parameters<typeof send>) => (await send(...args)).status;
  expect(await statusOf(origin)).toBe(403);
  expect(await statusOf(url.replace(/.\/$/, '!/'))).toBe(403);
  expect(await statusOf(url, { headers: { host: 'other.invalid' } })).toBe(403);
  expect(await statusOf(url, { headers: { origin: 'http://other.invalid' } })).toBe(403);
  expect(await statusOf(`${url}upload?id=1`, { method: 'PUT' })).toBe(403);
  expect(await statusOf(`${url}assets/`)).toBe(404);
  expect(await statusOf(`${url}..%2Fcli%2Ffaultline.js`)).toBe(404);
  expect(await statusOf(`${url}%E0%A4`)).toBe(404);

  await expect(dial(url, {})).rejects.toThrow('403');
  await expect(dial(url, { origin: 'http://other.invalid' })).rejects.toThrow('403');
  await expect(dial(`${origin}/`)).rejects.toThrow('403');
  const { socket } = await dial(url);
  socket.send('not JSON');
  expect((await once(socket, 'close'))[0]).toBe(1007);
  expect(await statusOf(url)).toBe(200);
});

test('an upload keeps its paths and times, stays in its place, and goes with the process', async () => {
  const temporary = scratch();
  const { url, stop } = await startHost([], { TMPDIR: temporary, TEMP: temporary });
  const { server } = await dial(url);
  const id = await server.beginUpload();
  const put = (path: string, body = '', headers = {}) =>
    send(
      `${url}upload?${new URLSearchParams({ id, path, modified: '1700000000000' })}`,
      { method: 'PUT', headers: { origin: new URL(url).origin, ...headers }, agent: false },
      body,
    );

  for (const path of ['../a', 'infra/../../a', '/a', '', 'a//b'])
    expect((await put(path)).text).toContain('not a path');
  for (const file of filesIn(CASE).filter((path) => statSync(path).isFile() && !path.endsWith('tfplan'))) {
    const path = `infra${file.slice(CASE.length).replaceAll('\\', '/')}`;
    expect((await put(path, readFileSync(file, 'utf8'))).status).toBe(204);
  }
  const copy = filesIn(temporary).find((path) => path.endsWith(join('infra', 'main.tf')));
  expect(statSync(copy).mtimeMs).toBe(1_700_000_000_000);
  expect((await put('infra/huge', '', { 'content-length': 2 ** 34 })).text).toContain('limit of 8 GB');

  const offer = (await server.finishUpload(id)).value;
  const { value } = await server.call('open', { id: offer.id });
  expect([offer.name, value.overview.findings.length]).toEqual(['infra', 1]);
  const kept = async () => (await server.call('history')).value.directories;
  await expect.poll(kept, { timeout: 30_000 }).toMatchObject([{ name: 'infra', location: null }]);
  expect((await put('infra/late')).status).toBe(400);
  await stop();
  if (process.platform !== 'win32') expect(readdirSync(temporary)).toEqual([]);
});

test('two processes at once lose nothing, nor does a kill, whose remains the next start sweeps', async () => {
  const [home, temporary] = [useHome(), scratch()];
  const env = { FAULTLINE_HOME: home, TMPDIR: temporary, TEMP: temporary };
  const hosts = await Promise.all([openCase(env), openCase(env)]);
  const texts = Array.from({ length: 20 }, (_, index) => `note ${index}`);
  await Promise.all(texts.map((text, index) => hosts[index % 2].note(text)));

  await expect.poll(async () => (await listHistory())[0].runs, { timeout: 30_000 }).toHaveLength(1);

  const unfinished = texts.map(() => hosts[0].note('late').catch(() => {}));
  await Promise.race(unfinished);
  await Promise.all(hosts.map(({ stop }) => stop('SIGKILL')));
  // As ten seconds later.
  if (existsSync(join(home, 'history.lock'))) utimesSync(join(home, 'history.lock'), 0, 0);
  expect((await readNotes(directoryAt(CASE))).map(({ text }) => text)).toEqual(
    expect.arrayContaining([...texts, 'late']),
  );
  expect((await listHistory())[0].runs).toHaveLength(1);

  const remains = readdirSync(temporary);
  expect(remains).toHaveLength(2);
  await openCase(env);
  expect(readdirSync(temporary).filter((name) => remains.includes(name))).toEqual([]);
});
