import { join } from 'node:path';
import { app, utilityProcess } from 'electron';
import type { EngineProcess } from '../engine/client.ts';

export function spawnEngine(): EngineProcess {
  const child = utilityProcess.fork(join(app.getAppPath(), 'dist/electron/engine.js'), [], {
    serviceName: 'Faultline Engine',
  });
  // Without a listener, a fatal error in the engine would be thrown here. `exit` follows it.
  child.on('error', () => {});
  return {
    post: (message) => child.postMessage(message),
    on: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', () => listener()),
    kill() {
      // It cannot be killed before it has spawned.
      if (!child.kill()) child.once('spawn', () => child.kill());
    },
  };
}
