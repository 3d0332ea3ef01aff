import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type BrowserWindow, dialog, ipcMain, shell } from 'electron';
import { z } from 'zod';
import type { Offer } from '../../shared/api/answers.ts';
import { isOwnLink } from '../../shared/host.ts';
import { fail, messageOf, succeed } from '../../shared/result.ts';
import type { Client } from '../engine/client.ts';
import type { Requests } from './channels.ts';
import { isOwnPage } from './page.ts';
import { forgetRecent } from './recent.ts';

/** Checks the sender and the arguments of every message, so that no handler can forget to. */
function handle<Args extends unknown[]>(
  name: keyof Requests,
  shape: z.ZodType<Args>,
  answer: (...args: Args) => Promise<unknown>,
): void {
  ipcMain.handle(name, async ({ senderFrame }, ...args) => {
    if (!senderFrame || !isOwnPage(senderFrame.url)) return fail('invalid', 'This page is not Faultline’s.');
    const parsed = shape.safeParse(args);
    if (!parsed.success) return fail('invalid', z.prettifyError(parsed.error));
    return answer(...parsed.data).catch((error) => fail('refused', messageOf(error)));
  });
}

export function answerRequests(window: BrowserWindow, client: Client, offer: (paths: string[]) => Offer): void {
  const offerAny = async (paths: string[]) => succeed(paths.length > 0 ? offer(paths) : null);

  handle('call', z.tuple([z.string(), z.unknown()]), (method, argument) => {
    // The system's list would otherwise go on naming what the user erased.
    if (method === 'erase') forgetRecent();
    return client.call(method, argument);
  });

  handle('drop', z.tuple([z.array(z.string())]), offerAny);

  handle('pick', z.tuple([z.enum(['folder', 'files'])]), async (what) => {
    const { filePaths } = await dialog.showOpenDialog(window, {
      properties: what === 'folder' ? ['openDirectory'] : ['openFile', 'multiSelections'],
    });
    return offerAny(filePaths);
  });

  handle('save', z.tuple([z.object({ name: z.string(), base64: z.string() })]), async ({ name, base64 }) => {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: basename(name),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (!canceled) await writeFile(filePath, base64, 'base64');
    return succeed(!canceled);
  });

  handle('openLink', z.tuple([z.string().refine(isOwnLink)]), (url) => shell.openExternal(url));
}
