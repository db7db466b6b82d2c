import { barsOf } from './bars.ts';
import { checkCertificate } from './certificate.ts';
import type { Contract } from './contract.ts';
import type { Certificate } from './report.ts';

/** A certificate that a runtime must not accept. */
export class CertificateError extends Error {
  override readonly name = 'CertificateError';
  readonly reasons: string[];

  constructor(reasons: string[]) {
    super(`The certificate is refused. ${reasons.join(' ')}`);
    this.reasons = reasons;
  }
}

export interface VerifyOptions {
  /** The model that production calls. */
  model: string;
  /** The contract that production uses. The default is the built-in one. */
  contract?: Contract;
  /** For a judge that was examined with a rubric or by scores: its `custom-…` version. */
  promptVersion?: string;
}

export interface Verified {
  certificate: Certificate;
  /** Such as that the certificate is over 180 days old. */
  warnings: string[];
}

export function verifyAgainst(
  contract: Contract,
  given: unknown,
  { model, promptVersion }: VerifyOptions,
  now: number,
): Verified {
  const expected = {
    model,
    promptVersion: promptVersion ?? contract.JUDGE_PROMPT_VERSION,
    bars: barsOf(contract),
    now,
  };
  const { reasons, warnings } = checkCertificate(given, expected);
  if (reasons.length > 0) throw new CertificateError(reasons);
  return { certificate: given as Certificate, warnings };
}
