import { certificateFor } from '../core/certificate.ts';
import type { Contract } from '../core/contract.ts';
import type { Report } from '../core/report.ts';
import { SetupError } from '../core/setup-error.ts';
import { isEarnedPass } from '../core/verdict.ts';
import { refusalOf } from '../judges/contract.ts';
import { writeJson } from '../store/files.ts';

/** Writes the certificate of a real judge that passed, and enters it in the report. */
export async function certify(report: Report, contract: Contract, out: string): Promise<void> {
  if (!isEarnedPass(report)) return;
  const certificate = certificateFor(report, Date.now());
  const refusal =
    report.promptVersion === contract.JUDGE_PROMPT_VERSION && (await refusalOf(contract, report.model, certificate));
  if (refusal) {
    throw new SetupError(
      `The judge passed, but the runtime would refuse its certificate: ${refusal}`,
      'Change what its words name, then sit the exam again. No certificate was written.',
    );
  }
  writeJson(out, certificate);
  report.certificate = certificate;
  report.certificatePath = out;
}
