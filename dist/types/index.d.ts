import type { ExamOptions } from './core/library-options.js';
import type { ExamHooks } from './core/progress.js';
import type { Report } from './core/report.js';
import { type Verified, type VerifyOptions } from './core/verification.js';
export { JUDGE_CANONICAL_MAX, JUDGE_MAX_FP, JUDGE_MIN_PAIRS, JUDGE_MIN_RECALL, JUDGE_PROMPT_VERSION, parseJudgeVerdict, renderJudgePrompt, } from './core/builtin-contract.js';
export type { Complete, Contract, Prompt } from './core/contract.js';
export type { Label, Opinion, Pair } from './core/pair.js';
export type { Progress } from './core/progress.js';
export type { Answer, Certificate, Diagnosis, PairResult, Rate, Verdict } from './core/report.js';
export { SetupError } from './core/setup-error.js';
export { CertificateError } from './core/verification.js';
export type { ExamHooks, ExamOptions, Report, Verified, VerifyOptions };
/**
 * Sits the exam, writes the certificate on a pass, and resolves to the report whatever the verdict.
 * It rejects with a `SetupError` for a bad option, file, module or contract.
 */
export declare function examine(options: ExamOptions, hooks?: ExamHooks): Promise<Report>;
/** Checks a parsed certificate as the runtime does, with no model call. It throws a `CertificateError` to refuse. */
export declare function verifyCertificate(certificate: unknown, options: VerifyOptions): Verified;
