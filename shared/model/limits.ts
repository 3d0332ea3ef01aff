const MB = 1024 * 1024;

/** All well above real use. Past one, the input is refused with a message that names it. */
export const LIMITS = {
  /** A file that is read whole. V8 holds no string much longer. */
  fileBytes: 480 * MB,
  /** A debug log, which is streamed. */
  logBytes: 8192 * MB,
  /** One line of console text or of a log. */
  lineBytes: 16 * MB,
  /** What one file holds besides log records and JSON. */
  consoleBytes: 128 * MB,
  unzippedBytes: 960 * MB,
  /** Unzipped size against zipped size. Real plans stay under 50. */
  expansion: 400,
  files: 50_000,
  instances: 200_000,
  /** Brackets, blocks or modules inside one another. */
  depth: 200,
  /** Elements that one expression may produce. */
  elements: 100_000,
} as const;

/** Input that cannot be used. Its message is for the user and is shown without a stack trace. */
export class Refusal extends Error {}

export const formatBytes = (bytes: number): string => `${Math.ceil(bytes / MB)} MB`;
