// Runs the browser tests in real Electron.
import { mergeConfig } from 'vitest/config';
import base from '../../../vitest.config.js';

export default mergeConfig(base, { test: { env: { FAULTLINE_TEST_HOST: 'desktop' }, fileParallelism: false } });
