import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.ts',
    include: ['test/**/*.test.ts'],
    exclude: ['test/{live,install}/**'],
    // Otherwise stylesheets are empty, and the SVG export embeds one.
    css: true,
    // The default leaves one core idle, which on two cores is half.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
