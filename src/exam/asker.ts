import { toAnswer } from '../core/evidence.ts';
import type { Ending } from '../core/obstacle.ts';
import type { ExamHooks } from '../core/progress.ts';
import type { Answer, CallCounts } from '../core/report.ts';
import type { Judge } from '../judges/judge.ts';
import { NO_CALLS } from '../schedule/scheduler.ts';
import { sit } from '../schedule/sit.ts';
import type { AnswerSheet, Slot } from './answer-sheet.ts';
import type { Plan } from './plan.ts';
import type { Stopper } from './stopper.ts';

/** Puts slots to the judge and writes the answers on the sheet, in as many rounds as the cache needs. */
export function createAsker(plan: Plan, judge: Judge, sheet: AnswerSheet, stopper: Stopper, { onProgress }: ExamHooks) {
  const { options, contract, redact, timeoutMs } = plan;
  const reading = { contract, redact, threshold: options.threshold };
  const calls = { ...NO_CALLS };
  let load = { inFlight: 0, throttled: false };
  const report = () => onProgress?.({ total: sheet.slots.length, ...sheet.counts, ...load });

  function record(slot: Slot, answer: Answer): void {
    sheet.record(slot, answer);
    if (options.verdictOnly && !options.shard && sheet.hasFailed(slot.run)) stopper.stop({ reason: 'certain' });
  }

  async function ask(slots: Slot[], onAnswer?: (slot: Slot, answer: Answer) => void): Promise<void> {
    report();
    if (slots.length === 0 || stopper.ending) return;
    const { stop, calls: made } = await sit({
      count: slots.length,
      ask: (task) => judge.ask((slots[task] as Slot).question),
      concurrency: options.concurrency,
      timeoutMs,
      retries: options.retries,
      signal: stopper.signal,
      timeLeftMs: stopper.timeLeftMs(),
      onSettled(task, outcome) {
        const [slot, answer] = [slots[task] as Slot, toAnswer(outcome, reading)];
        onAnswer?.(slot, answer);
        record(slot, answer);
        report();
      },
      onLoad(now) {
        const changed = now.throttled !== load.throttled || load.inFlight === 0;
        load = now;
        if (changed) report();
      },
    });
    for (const key of Object.keys(calls) as (keyof CallCounts)[]) {
      calls[key] = key === 'peakConcurrency' ? Math.max(calls[key], made[key]) : calls[key] + made[key];
    }
    if (!stop || stop.reason === 'aborted') return;
    const last: Ending['last'] = stop.failure && toAnswer({ ...stop.failure, latencyMs: 0 }, reading);
    stopper.stop({ reason: stop.reason, last });
  }

  return { ask, record, calls };
}

export type Asker = ReturnType<typeof createAsker>;
