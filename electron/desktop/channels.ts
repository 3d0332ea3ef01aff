import type { Bridge } from '../../shared/host.ts';

/** What the preload may ask of the main process. Each name is also an IPC channel. */
export interface Requests extends Pick<Bridge, 'call' | 'pick' | 'save' | 'openLink'> {
  drop(paths: string[]): ReturnType<Bridge['drop']>;
}

/** Carries every `HostEvent` the other way. */
export const EVENTS = 'event';
