// Builds the parts named as arguments, or all of them.
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build } from 'vite';
import { compile } from './compile.js';

/** The libraries are bundled, so their notices have to travel with the bundle. */
const license = { fileName: 'THIRD-PARTY-LICENSES.md' };
/** A busy machine would otherwise be shown a page of timings. */
const checks = { bundlerTimings: false };

/** Chunks lie beside their entries, so any module finds the package two folders up. */
const forNode = (input, output, options) => ({
  ssr: { noExternal: true, external: ['electron', 'better-sqlite3', 'node-sqlite3-wasm'] },
  // Only UTF-8 and UTF-16 are ever decoded, and the other tables would be a quarter of what every command loads.
  resolve: { alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js' } },
  build: {
    ssr: true,
    license,
    rolldownOptions: { input, checks, output: { chunkFileNames: '[name]-[hash].js', ...output } },
    ...options,
  },
});

/** Not in the source, where Vite would put the imports of the commands in front of it. */
const banner = ({ name }) => (name === 'faultline' ? '#!/usr/bin/env node' : '');

const PARTS = {
  cli: [
    forNode(
      {
        faultline: 'electron/cli/faultline.ts',
        worker: 'electron/cli/threads/worker.ts',
        explain: 'electron/cli/threads/explain.ts',
      },
      // CommonJS, since Node 20 can keep no compiled code of a module.
      { banner, format: 'cjs', entryFileNames: '[name].js', dynamicImportInCjs: false },
      { outDir: 'dist/cli' },
    ),
  ],
  renderer: [
    {
      root: 'renderer',
      base: './',
      plugins: [svelte({ configFile: '../svelte.config.js' })],
      worker: { format: 'es' },
      build: {
        outDir: '../dist/renderer',
        emptyOutDir: true,
        license,
        rolldownOptions: { checks },
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1500,
      },
    },
  ],
  desktop: [
    forNode(
      { main: 'electron/desktop/main.ts', engine: 'electron/desktop/engine.ts' },
      {},
      { outDir: 'dist/electron' },
    ),
    // A sandboxed preload is one CommonJS script.
    forNode(
      'electron/desktop/preload.ts',
      { format: 'cjs', entryFileNames: 'preload.cjs' },
      { outDir: 'dist/electron', emptyOutDir: false, license: false },
    ),
  ],
};

const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(PARTS)) {
  for (const config of PARTS[name]) await build({ configFile: false, logLevel: 'warn', ...config });
  if (name === 'cli') compile('dist/cli');
}
