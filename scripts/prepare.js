// npm runs this before it packs the project, and when it installs it from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For a global install from git, npm leaves the build tools out: https://github.com/npm/cli/issues/8440
if (!existsSync('node_modules/vite')) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
execSync('node scripts/build.js', { stdio: 'inherit' });
