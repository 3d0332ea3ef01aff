import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/live/*.test.ts'],
    testTimeout: 180_000,
    env: { CHECKPOINT_DISABLE: '1', TF_CLI_CONFIG_FILE: '/dev/null' },
  },
});
