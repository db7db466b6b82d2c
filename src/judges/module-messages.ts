import type { Prompt } from '../core/contract.ts';
import type { Reply } from '../core/outcome.ts';
import type { ErrorFacts } from './error-facts.ts';

export type ToHost = ({ type: 'ask'; id: number } & Prompt) | { type: 'ping' };

export type FromHost =
  | { type: 'booted' | 'ready' | 'pong' }
  | { type: 'load-failed'; facts: ErrorFacts }
  | { type: 'no-closure'; exports: string[] }
  | { type: 'replied'; id: number; reply: Reply }
  | { type: 'threw'; id: number; facts: ErrorFacts }
  /** `id` is the call whose code is ending the process. */
  | { type: 'exiting'; id?: number };
