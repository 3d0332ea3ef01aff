// The electron package holds no runtime until its installer has run. Without one, `faultline open` uses the browser.
import { spawnSync } from 'node:child_process';

const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
const hasDisplay = !SSH_CONNECTION && (process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY);

if (hasDisplay) {
  console.error('Getting Electron ready (the first time, this downloads it)…');
  const { status } = spawnSync(process.execPath, ['node_modules/electron/install.js'], { timeout: 300_000 });
  if (status !== 0) console.error('That failed (`npx install-electron` says why), so the browser will do.');
}
