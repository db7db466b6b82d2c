import { findThinLabels } from '../core/coverage.ts';
import { isReply } from '../core/evidence.ts';
import type { Ending } from '../core/obstacle.ts';
import type { Label } from '../core/pair.ts';
import type { ExamHooks } from '../core/progress.ts';
import type { Answer, CallCounts, Observations, PairResult } from '../core/report.ts';
import type { SetupError } from '../core/setup-error.ts';
import { NO_CALLS } from '../schedule/scheduler.ts';
import { AnswerSheet } from './answer-sheet.ts';
import { createAsker } from './asker.ts';
import type { CacheUse } from './cached-sitting.ts';
import { sitWithCache } from './cached-sitting.ts';
import { type Candidate, skipForSecrets } from './candidate.ts';
import type { Plan } from './plan.ts';
import type { Stopper } from './stopper.ts';

/** All that came of putting the pairs to the judge. */
export interface Sat {
  plan: Plan;
  pairs: PairResult[];
  /** What came of the questions that this exam set out to ask. A shard and `verdict-only` leave some out. */
  planned: { label: Label; answer: Answer }[];
  calls: CallCounts;
  observed: Observations;
  ending: Ending | null;
  cache?: CacheUse;
  /** Why the judge was not examined. */
  skipped?: SetupError;
}

export async function sitExam(
  plan: Plan,
  { judge, ready }: Candidate,
  stopper: Stopper,
  hooks: ExamHooks,
): Promise<Sat> {
  const { options } = plan;
  const sheet = new AnswerSheet(plan);
  const skipped = await Promise.race([ready, stopper.stopped]);
  if (!judge || skipped || findThinLabels(plan.pairs, plan.bars).length > 0) {
    return { plan, ...sheet.results(), calls: NO_CALLS, observed: {}, ending: null, skipped };
  }

  const asker = createAsker(plan, judge, sheet, stopper, hooks);
  let cache: CacheUse | undefined;
  // A drift check is about today's answers.
  if (!options.cacheDir || options.calibration) await asker.ask(sheet.slots);
  else cache = await sitWithCache(options.cacheDir, plan, sheet, asker);
  judge.close?.();

  const { ending } = stopper;
  const { pairs, planned } = sheet.results();
  const keyless = ending?.last?.cause === 'key' && !planned.some(({ answer }) => isReply(answer));
  return {
    plan,
    pairs,
    planned,
    calls: asker.calls,
    observed: judge.observe?.() ?? {},
    ending,
    cache,
    skipped: keyless ? skipForSecrets(options, ending.last?.text ?? '') : undefined,
  };
}
