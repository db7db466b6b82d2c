import { isRight, type Label } from './pair.ts';
import type { Marked } from './scores.ts';

/**
 * How many more times a pair was misjudged now than before, or null if no run answered it both times.
 * Runs are compared one to one, so that sitting more of them does not by itself look like a change.
 */
export function extraErrors(label: Label, before: Marked['answers'], now: Marked['answers']): number | null {
  let extra: number | null = null;
  for (const [run, { verdict }] of now.entries()) {
    const earlier = before[run]?.verdict;
    if (verdict && earlier) extra = (extra ?? 0) + Number(isRight(label, earlier)) - Number(isRight(label, verdict));
  }
  return extra;
}

export interface Shift {
  worse: number;
  better: number;
}

export function countShift(extras: (number | null)[]): Shift {
  return {
    worse: extras.filter((extra) => (extra ?? 0) > 0).length,
    better: extras.filter((extra) => (extra ?? 0) < 0).length,
  };
}
