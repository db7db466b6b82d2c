import PQueue from 'p-queue';
import type { Failure, Outcome } from '../core/outcome.ts';
import type { CallCounts } from '../core/report.ts';

export interface Sitting {
  count: number;
  ask(task: number): Promise<Outcome>;
  concurrency: number | 'auto';
  timeoutMs: number;
  retries: number;
  signal: AbortSignal;
  timeLeftMs?: number;
  onSettled(task: number, outcome: Outcome): void;
  onLoad(load: { inFlight: number; throttled: boolean }): void;
}

export type Stop = { reason: 'aborted' } | { reason: 'dead' | 'fatal' | 'stalled' | 'long-wait'; failure?: Failure };

/** Asks every task at a fixed concurrency. */
export async function sit(sitting: Sitting): Promise<{ stop: Stop | null; calls: CallCounts }> {
  const calls = { total: 0, firstAttemptFailures: 0, retries: 0, rateLimited: 0, stragglers: 0, peakConcurrency: 0 };
  const queue = new PQueue({ concurrency: sitting.concurrency === 'auto' ? 4 : sitting.concurrency });
  let stop: Stop | null = null;
  let failures = 0;
  const { promise, end } = ending();
  const halt = (why: Stop) => {
    stop ??= why;
    queue.clear();
    end();
  };
  const run = async (task: number) => {
    for (let attempt = 0; !stop; attempt++) {
      calls.total++;
      calls.peakConcurrency = Math.max(calls.peakConcurrency, queue.pending);
      sitting.onLoad({ inFlight: queue.pending, throttled: false });
      const outcome = await sitting.ask(task);
      if (stop) return;
      failures = outcome.kind === 'reply' ? Number.NEGATIVE_INFINITY : failures + 1;
      if (outcome.kind === 'reply') return sitting.onSettled(task, outcome);
      if (attempt === 0) calls.firstAttemptFailures++;
      if (failures >= 8) halt({ reason: outcome.action === 'stop' ? 'fatal' : 'dead', failure: outcome });
      if (stop || attempt >= sitting.retries || outcome.action === 'skip-pair') return sitting.onSettled(task, outcome);
      calls.retries++;
    }
  };
  if (sitting.signal.aborted) return { stop: { reason: 'aborted' }, calls };
  sitting.signal.addEventListener('abort', () => halt({ reason: 'aborted' }), { once: true });
  for (let task = 0; task < sitting.count && !stop; task++) queue.add(() => run(task));
  await Promise.race([promise, queue.onIdle()]);
  return { stop, calls };
}

function ending() {
  let end = () => {};
  const promise = new Promise<void>((resolve) => {
    end = resolve;
  });
  return { promise, end };
}
