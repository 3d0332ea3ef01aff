import { createReadStream } from 'node:fs';
import { logRecords, type Requester } from '../../shared/formats/log/records.ts';
import type { LogRecord } from '../../shared/model/log.ts';
import { decodeChunks } from './decode.ts';

/** The records of the log at `path` on disk, in batches and in order. `file` is its path in the evidence. */
export const streamLogRecords = (path: string, file: string, requester?: Requester): AsyncIterable<LogRecord[]> =>
  logRecords(decodeChunks(createReadStream(path)), file, requester);
