import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Task } from './explain.ts';

/** Nearly all that is parsed stays, so a small nursery only copies it again and again. */
const YOUNG_MB = 192;

/** The worker of `explain.ts`. It is started early, and loads while the command runs. */
export class Explainer {
  private readonly worker = new Worker(join(import.meta.dirname, 'explain.js'), {
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB },
  });
  /** It also holds an error until somebody asks. */
  private readonly messages = on(this.worker, 'message', { close: ['exit'] });

  start(task: Task, signal: AbortSignal): void {
    if (signal.aborted) throw new Error('we were interrupted');
    signal.addEventListener('abort', () => this.stop());
    this.worker.postMessage(task);
  }

  async next<Message>(): Promise<Message> {
    const { done, value } = await this.messages.next();
    if (done) throw new Error('we were interrupted');
    return value[0];
  }

  stop(): Promise<unknown> {
    return this.worker.terminate();
  }
}
