import { findThinLabels } from '../core/coverage.ts';
import { isReply } from '../core/evidence.ts';
import type { Ending } from '../core/obstacle.ts';
import type { Options } from '../core/options.ts';
import type { Label } from '../core/pair.ts';
import type { ExamHooks } from '../core/progress.ts';
import type { Answer, CallCounts, Observations, PairResult } from '../core/report.ts';
import { SetupError } from '../core/setup-error.ts';
import { KeyWanted, secretsAreWithheld, Unavailable } from '../judges/availability.ts';
import type { Judge } from '../judges/judge.ts';
import { openJudge } from '../judges/open.ts';
import { NO_CALLS } from '../schedule/scheduler.ts';
import { AnswerSheet } from './answer-sheet.ts';
import { createAsker } from './asker.ts';
import type { CacheUse } from './cached-sitting.ts';
import { type Plan, planExam, type Terms } from './plan.ts';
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

export async function sitExam(terms: Terms, stopper: Stopper, hooks: ExamHooks): Promise<Sat> {
  const { options, model, timeoutMs, redact } = terms;
  let judge: Judge | undefined;
  try {
    // The judge starts while the pairs are read.
    const opened = await openJudge(options, { model, timeoutMs, redact, onLog: hooks.onJudgeLog }).catch(
      skipOrThrow(options),
    );
    judge = opened instanceof SetupError ? undefined : opened;
    const ready = judge?.ready?.catch(skipOrThrow(options));
    const [plan, notReady] = await Promise.all([planExam(terms), ready && Promise.race([ready, stopper.stopped])]);

    const sheet = new AnswerSheet(plan);
    const skipped = opened instanceof SetupError ? opened : (notReady ?? undefined);
    if (!judge || skipped || findThinLabels(plan.pairs, plan.bars).length > 0) {
      return { plan, ...sheet.results(), calls: NO_CALLS, observed: {}, ending: null, skipped };
    }

    const asker = createAsker(plan, judge, sheet, stopper, hooks);
    let cache: CacheUse | undefined;
    // A drift check is about today's answers.
    if (!options.cacheDir || options.calibration) await asker.ask(sheet.slots);
    else cache = await (await import('./cached-sitting.ts')).sitWithCache(options.cacheDir, plan, sheet, asker);
    const { ending } = stopper;
    const { pairs, planned } = sheet.results();
    const observed = judge.observe?.() ?? {};
    const keyless = skipForWantOfKey(options, pairs, ending);
    return { plan, pairs, planned, calls: asker.calls, observed, ending, cache, skipped: keyless };
  } finally {
    judge?.close?.();
  }
}

function skipOrThrow(options: Options): (error: unknown) => SetupError {
  return (error) => {
    if (error instanceof Unavailable && options.ifUnavailable === 'skip') return error;
    if ((error instanceof Unavailable || error instanceof KeyWanted) && maySkipForSecrets(options))
      return withheld(error.message);
    throw error;
  };
}

function skipForWantOfKey(options: Options, pairs: PairResult[], ending: Ending | null): SetupError | undefined {
  if (ending?.last?.cause !== 'key' || pairs.some(({ answers }) => answers.some(isReply))) return undefined;
  return maySkipForSecrets(options) ? withheld(ending.last.text ?? '') : undefined;
}

function maySkipForSecrets({ ifUnavailable }: Options): boolean {
  return ifUnavailable !== 'fail' && secretsAreWithheld();
}

function withheld(message: string): SetupError {
  return new SetupError(
    message,
    'GitHub withholds secrets from fork and Dependabot pull requests. Review the change, then run it from a branch of this repository; `if-unavailable: fail` fails such runs instead.',
  );
}
