import type { Outcome } from '../core/outcome.ts';
import type { CallCounts } from '../core/report.ts';
import type { Stop } from '../core/stop-rules.ts';
import { Scheduler } from './scheduler.ts';

export type { Stop };

export interface Sitting {
  /** Tasks 0 to `count - 1` are first asked in that order. */
  count: number;
  /** Never rejects, enforces the timeout itself and measures the latency. */
  ask(task: number): Promise<Outcome>;
  concurrency: number | 'auto';
  timeoutMs: number;
  retries: number;
  /** Ends the sitting now. It may be aborted already, or from inside `onSettled`. */
  signal: AbortSignal;
  /** An asked-for wait that is longer than what is left of this ends the sitting at once. */
  timeLeftMs?: number;
  /** A task's final outcome. It comes again only when a straggler replies after its twin did. */
  onSettled(task: number, outcome: Outcome): void;
  onLoad(load: { inFlight: number; throttled: boolean }): void;
}

/**
 * Asks every task as fast as the provider allows. On an early end, tasks with a failure and no reply are settled with
 * their last failure; calls in flight are neither waited for nor heard.
 */
export function sit(sitting: Sitting): Promise<{ stop: Stop | null; calls: CallCounts }> {
  return new Scheduler(sitting).run();
}
