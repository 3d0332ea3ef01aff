import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const NODE = { regex: '^node:|sqlite', message: 'Only electron/ runs in Node.' };
const ELECTRON = { regex: '^electron$', message: 'Only electron/desktop imports Electron.' };
const folders = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports follow the flow of data; see docs/architecture.md.',
});
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

/** Each folder of shared/ may import only those before it. */
const LAYERS =
  'model values config formats runs trace timeline diagnose review explain graph redact browse report'.split(' ');

export default defineConfig(
  { ignores: ['dist', 'release', 'examples', 'test/cases', 'test/reviews', 'test/plans', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['renderer/**', 'test/**', 'bench/**', 'scripts/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['shared/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document', 'fetch'] },
  },
  forbid(['shared/**'], NODE, ELECTRON, folders('electron', 'renderer')),
  LAYERS.map((layer, i) =>
    forbid([`shared/${layer}/**`], NODE, ELECTRON, folders('electron', 'renderer', ...LAYERS.slice(i + 1))),
  ),
  forbid(['renderer/**'], NODE, ELECTRON, folders('electron')),
  forbid(['electron/**'], ELECTRON, folders('renderer')),
  forbid(['electron/desktop/**'], folders('renderer')),
);
