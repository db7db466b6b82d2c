import { resolve } from 'node:path';
import type { Rate, Report } from '../core/report.ts';
import { isEarnedPass } from '../core/verdict.ts';

export const OUTPUT_NAMES = [
  'verdict',
  'passed',
  'paraphrase-recall',
  'near-miss-false-alarms',
  'fixture-set-id',
  'certificate',
  'certificate-path',
  'report-path',
  'artifact-name',
  'artifact-url',
  'comment-url',
  'authority',
] as const;

export type Outputs = Partial<Record<(typeof OUTPUT_NAMES)[number], string>>;

/** Paths are absolute, because later steps need not share `working-directory`. */
export function outputsOf(report: Report, reportPath: string | undefined): Outputs {
  const scored = report.verdict !== null && report.verdict !== 'skipped';
  // Lost calls lower a rate, and a bare number cannot say that the model is not to blame. A pass holds despite them.
  const fraction = ({ rate, total, unanswered }: Rate) =>
    scored && total > 0 && (unanswered === 0 || report.verdict === 'passed') ? String(Number(rate.toFixed(4))) : '';
  return {
    verdict: report.verdict ?? '',
    passed: String(isEarnedPass(report)),
    'paraphrase-recall': fraction(report.paraphraseRecall),
    'near-miss-false-alarms': fraction(report.nearMissFp),
    'fixture-set-id': report.fixtureSetId,
    certificate: report.certificate ? JSON.stringify(report.certificate) : '',
    'certificate-path': report.certificatePath ? resolve(report.certificatePath) : '',
    'report-path': reportPath ? resolve(reportPath) : '',
    authority: report.authority,
  };
}
