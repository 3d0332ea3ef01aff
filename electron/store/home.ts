import envPaths from 'env-paths';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';

export const dataDirectory = (): string =>
  resolve(process.env.FAULTLINE_HOME || envPaths('faultline', { suffix: '' }).data);

export function makeDataDirectory(): void {
  mkdirSync(dataDirectory(), { recursive: true, mode: 0o700 });
}
