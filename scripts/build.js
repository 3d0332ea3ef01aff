// Builds the parts named as arguments, or all of them.
import { build } from 'vite';

const PARTS = {
  cli: {
    ssr: { noExternal: true, external: ['better-sqlite3', 'node-sqlite3-wasm'] },
    build: { ssr: true, outDir: 'dist/cli', rolldownOptions: { input: { faultline: 'electron/cli/faultline.ts' } } },
  },
};

const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(PARTS)) {
  await build({ configFile: false, logLevel: 'warn', ...PARTS[name] });
}
