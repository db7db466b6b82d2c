import type { ExamHooks } from '../core/progress.ts';
import type { Report } from '../core/report.ts';
import { writeReports } from '../store/reports.ts';
import { addBaseline, type FindBaseline, fetchBaseline } from './baseline.ts';
import type { Candidate } from './candidate.ts';
import { certify } from './certify.ts';
import { composeReport } from './compose.ts';
import { planExam } from './plan.ts';
import { sitExam } from './sitting.ts';
import type { Stopper } from './stopper.ts';
import type { Terms } from './terms.ts';

export type Hooks = ExamHooks & { findBaseline?: FindBaseline };

/** Load, ask, score, decide, and write the results. */
export async function conductExam(terms: Terms, candidate: Candidate, stopper: Stopper, hooks: Hooks): Promise<Report> {
  const { calibration, shard, baseline, out, reportDir } = terms.options;
  const record = calibration ? (await import('../store/calibration-file.ts')).readCalibration(calibration) : undefined;
  const plan = await planExam(terms);
  const earlier = fetchBaseline(shard ? undefined : baseline, hooks.findBaseline);
  const report = composeReport(await sitExam(plan, candidate, stopper, hooks), record, stopper.startedAt);

  await certify(report, terms.contract, out);
  addBaseline(report, await Promise.race([earlier, stopper.interrupted]));
  if (reportDir) await writeReports(reportDir, report);
  return report;
}
