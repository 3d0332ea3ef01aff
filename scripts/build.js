// Builds the parts named as arguments, or all of them.
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { existsSync } from 'node:fs';
import { build } from 'vite';

/** Chunks lie beside their entries, so any module finds the package two folders up. */
const forNode = (outDir, input, output = {}, emptyOutDir = true) => ({
  ssr: { noExternal: true, external: ['electron', 'better-sqlite3', 'node-sqlite3-wasm'] },
  build: {
    ssr: true,
    outDir,
    emptyOutDir,
    rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js', ...output } },
  },
});

/** Not in the source, where Vite would put the imports of the commands in front of it. */
const banner = ({ name }) => (name === 'faultline' ? '#!/usr/bin/env node' : '');

const PARTS = {
  cli: [forNode('dist/cli', { faultline: 'electron/cli/faultline.ts', worker: 'electron/web/worker.ts' }, { banner })],
  renderer: [
    {
      root: 'renderer',
      base: './',
      plugins: [svelte({ configFile: '../svelte.config.js' })],
      worker: { format: 'es' },
      build: { outDir: '../dist/renderer', emptyOutDir: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 1500 },
    },
  ],
  desktop: existsSync('electron/desktop/main.ts')
    ? [
        forNode('dist/electron', { main: 'electron/desktop/main.ts', engine: 'electron/desktop/engine.ts' }),
        // A sandboxed preload is one CommonJS script.
        forNode(
          'dist/electron',
          'electron/desktop/preload.ts',
          { format: 'cjs', entryFileNames: 'preload.cjs' },
          false,
        ),
      ]
    : [],
};

const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(PARTS)) {
  for (const config of PARTS[name]) await build({ configFile: false, logLevel: 'warn', ...config });
}
