import type { Address } from './address.ts';
import type { Place } from './place.ts';
import type { File, Foreign, Name, Time } from './strings.ts';
import type { Provider, Tool } from './tool.ts';

export const LEVELS = ['trace', 'debug', 'info', 'warn', 'error'] as const;
export type Level = (typeof LEVELS)[number];

export interface LogRecord {
  file: File;
  line: number;
  level: Level;
  time?: Time;
  /** With its continuation lines, without its prefix. */
  text: Foreign;
  /** The instance that it names, or the only one that a request can have been made for. */
  resource?: Address;
  /** Set on HTTP traffic; a request and its response share `exchange`, the request's line. */
  http?: Http;
}

export interface Http {
  role: 'request' | 'response';
  exchange: number;
  operation?: Exchange['operation'];
  status?: number;
  /** The request repeats one that was refused. */
  retry?: boolean;
  throttled?: boolean;
  /** Several like requests were open and nothing tells which this answers, so it may be another's. */
  guess?: boolean;
}

/** A provider's HTTP request with its response. */
export interface Exchange {
  place: Place;
  /** `ec2/CreateVpc` or `POST /webhooks` */
  operation: Foreign;
  resource?: Address;
  resourceType?: Name;
  status?: number;
  sent: Foreign;
  received?: Foreign;
  /** Several like requests were open and the log gives no ids, so the response may be another's. */
  uncertain?: boolean;
}

/** One command in a debug log. What an apply did is an `Apply` beside it, with the same place. */
export interface LoggedCommand {
  is: 'command';
  place: Place;
  lastLine: number;
  tool?: Tool;
  providers: Provider[];
  timestamp?: string;
  /** May hold `-var` secrets. */
  args: string[];
  phases: { name: 'validate' | 'refresh' | 'plan' | 'apply' | 'destroy'; line: number }[];
  /** Of the apply phase, bounded in number and size. */
  exchanges: Exchange[];
}
