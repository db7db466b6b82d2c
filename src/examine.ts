import { type Options, parseOptions } from './core/options.ts';
import type { ExamHooks } from './core/progress.ts';
import type { Report } from './core/report.ts';
import { createRedactor, type Redact } from './core/secrets.ts';
import { SetupError } from './core/setup-error.ts';
import { addBaseline, type FindBaseline, fetchBaseline } from './exam/baseline.ts';
import { certify } from './exam/certify.ts';
import { composeReport } from './exam/compose.ts';
import { settleTerms } from './exam/plan.ts';
import { sitExam } from './exam/sitting.ts';
import { Stopper } from './exam/stopper.ts';
import { writeReports } from './store/reports.ts';

type Hooks = ExamHooks & { findBaseline?: FindBaseline };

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
  const startedAt = Date.now();
  const stopper = new Stopper(hooks.signal, options.timeLimit);
  try {
    const terms = await settleTerms(options, redact);
    const record = options.calibration
      ? (await import('./store/calibration-file.ts')).readCalibration(options.calibration)
      : undefined;
    const baseline = fetchBaseline(options.shard ? undefined : options.baseline, hooks.findBaseline);
    const report = composeReport(await sitExam(terms, stopper, hooks), record, startedAt);

    await certify(report, terms.contract, options.out);
    addBaseline(report, await Promise.race([baseline, stopper.interrupted]));
    if (options.reportDir) await writeReports(options.reportDir, report);
    return report;
  } finally {
    stopper.release();
  }
}
