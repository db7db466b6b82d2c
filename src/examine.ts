import { type Options, parseOptions } from './core/options.ts';
import type { Report } from './core/report.ts';
import { createRedactor, type Redact } from './core/secrets.ts';
import { SetupError } from './core/setup-error.ts';
import { type Candidate, startJudge } from './exam/candidate.ts';
import type { Hooks } from './exam/conduct.ts';
import { Stopper } from './exam/stopper.ts';
import { settleTerms } from './exam/terms.ts';

/** Sits the exam and writes its files. Only a set-up error is thrown: whatever the judge does is in the report. */
export async function examine(given: object, hooks: Hooks = {}): Promise<Report> {
  let redact = createRedactor(process.env);
  try {
    const options = parseOptions(given);
    redact = createRedactor(process.env, options.apiKeyEnv);
    return await run(options, redact, hooks);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    const problems = error.problems.map((problem) => ({ ...problem, message: redact(problem.message) }));
    throw new SetupError(redact(error.message), error.hint, problems);
  }
}

async function run(options: Options, redact: Redact, hooks: Hooks): Promise<Report> {
  const stopper = new Stopper(hooks.signal, options.timeLimit);
  let candidate: Candidate | undefined;
  try {
    const terms = await settleTerms(options, redact);
    // The judge's process starts while the rest of our own code, and the pairs, are loaded.
    candidate = await startJudge(terms, hooks);
    return await (await import('./exam/conduct.ts')).conductExam(terms, candidate, stopper, hooks);
  } finally {
    candidate?.judge?.close?.();
    stopper.release();
  }
}
