import type { Contract } from './contract.ts';
import type { Options } from './options.ts';
import type { Bars } from './report.ts';
import { SetupError } from './setup-error.ts';

const DEFAULT_MIN_PAIRS = 5;

/** The contract's bars, tightened by the options. */
export function barsOf(
  contract: Contract,
  options: Pick<Options, 'minRecall' | 'maxFalseAlarms' | 'confidence'> = {},
): Bars {
  const { minRecall = contract.JUDGE_MIN_RECALL, maxFalseAlarms = contract.JUDGE_MAX_FP } = options;
  const looser = (name: string, given: number, bar: number, way: string) =>
    new SetupError(
      `${name} ${given} is looser than the contract's ${bar}, and a bar can only be made stricter.`,
      `Use ${bar} or ${way}, or leave the option out.`,
    );
  if (minRecall < contract.JUDGE_MIN_RECALL) throw looser('min-recall', minRecall, contract.JUDGE_MIN_RECALL, 'more');
  if (maxFalseAlarms > contract.JUDGE_MAX_FP)
    throw looser('max-false-alarms', maxFalseAlarms, contract.JUDGE_MAX_FP, 'less');
  const minPairs = contract.JUDGE_MIN_PAIRS ?? DEFAULT_MIN_PAIRS;
  return { minRecall, maxFalseAlarms, minPairs, confidence: options.confidence ?? null };
}
