import type { Options } from '../core/options.ts';
import type { ExamHooks } from '../core/progress.ts';
import { SetupError } from '../core/setup-error.ts';
import { KeyWanted, secretsAreWithheld, Unavailable } from '../judges/availability.ts';
import type { Judge } from '../judges/judge.ts';
import { openJudge } from '../judges/open.ts';
import type { Terms } from './terms.ts';

/** A judge that is starting, or one that will not be examined. */
export interface Candidate {
  judge?: Judge;
  /** Resolves to the reason for skipping the exam, or to nothing once the judge is ready. Rejects for a bad set-up. */
  ready: Promise<SetupError | undefined>;
}

export async function startJudge({ options, model, timeoutMs, redact }: Terms, hooks: ExamHooks): Promise<Candidate> {
  const skipOrThrow = (error: unknown): SetupError => {
    if (error instanceof Unavailable && options.ifUnavailable === 'skip') return error;
    const skip = (error instanceof Unavailable || error instanceof KeyWanted) && skipForSecrets(options, error.message);
    if (skip) return skip;
    throw error;
  };
  try {
    const judge = await openJudge(options, { model, timeoutMs, redact, onLog: hooks.onJudgeLog });
    const ready = Promise.resolve(judge.ready).then(() => undefined, skipOrThrow);
    // It is awaited once the pairs are read, and a fault in those comes first.
    ready.catch(() => {});
    return { judge, ready };
  } catch (error) {
    return { ready: Promise.resolve(skipOrThrow(error)) };
  }
}

/** The reason to skip a judge that lacks its key, where the run cannot have one. */
export function skipForSecrets({ ifUnavailable }: Options, message: string): SetupError | undefined {
  if (ifUnavailable === 'fail' || !secretsAreWithheld()) return undefined;
  return new SetupError(
    message,
    'GitHub withholds secrets from fork and Dependabot pull requests. Review the change, then run it from a branch of this repository; `if-unavailable: fail` fails such runs instead.',
  );
}
