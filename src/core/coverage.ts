import { GATED_LABELS, type GatedLabel, isRight, type Pair, questionKey } from './pair.ts';
import type { Bars } from './report.ts';
import { groupRepeats, holdsBar, type Marked } from './scores.ts';
import { chanceOfAtMost } from './statistics.ts';

/** A few repeats, as in published sets, hardly move a rate. */
const TOLERATED_COPIES = 0.1;
const MOST_PAIRS_WORTH_ASKING_FOR = 200_000;

/** A gated label with too few distinct pairs. `needed` is null when no set of a usable size would do. */
export interface Shortfall {
  label: GatedLabel;
  /** What asks for more: the contract's minimum, a rate that rests on copies, or `confidence`. */
  rule: 'minimum' | 'repeats' | 'confidence';
  distinct: number;
  needed: number | null;
}

/** The labels that have fewer distinct pairs than the contract asks for. */
export function findThinLabels(pairs: Omit<Pair, 'id'>[], { minPairs }: Bars): Shortfall[] {
  return GATED_LABELS.flatMap((label): Shortfall[] => {
    const seen = new Set<string>();
    for (const pair of pairs) {
      if (pair.label === label && seen.add(questionKey(pair)).size >= minPairs) return [];
    }
    return [{ label, rule: 'minimum', distinct: seen.size, needed: minPairs }];
  });
}

/**
 * The labels that meet their bar only thanks to repeated pairs, or whose exact one-sided bound does not clear it, in
 * some run. A repeated pair is one piece of evidence, and is an error if any copy is.
 */
export function findUnprovenLabels(
  pairs: Marked[],
  runs: number,
  bars: Bars,
  unansweredAreErrors: boolean,
): Shortfall[] {
  const { confidence } = bars;
  return GATED_LABELS.flatMap((label): Shortfall[] => {
    const groups = [...groupRepeats(pairs, label).values()];
    const errs = (pair: Marked, run: number) => {
      const verdict = pair.answers[run]?.verdict;
      return verdict ? !isRight(label, verdict) : unansweredAreErrors;
    };
    const errorsIn = (run: number) => groups.filter((group) => group.some((pair) => errs(pair, run))).length;
    const errors = Math.max(...Array.from({ length: runs }, (_, run) => errorsIn(run)));
    const distinct = groups.length;
    const padded = distinct < (1 - TOLERATED_COPIES) * groups.flat().length;
    if (padded && !holdsBar(label, errors, distinct, bars)) return [{ label, rule: 'repeats', distinct, needed: null }];
    if (confidence === null) return [];
    const allowed = label === 'near-miss' ? bars.maxFalseAlarms : 1 - bars.minRecall;
    // The bound clears the bar exactly when a judge at the bar would seldom make so few errors.
    const proves = (total: number) =>
      chanceOfAtMost(Math.ceil((errors * total) / distinct), total, allowed) <= 1 - confidence;
    return proves(distinct) ? [] : [{ label, rule: 'confidence', distinct, needed: firstSize(distinct, proves) }];
  });
}

function firstSize(above: number, proves: (total: number) => boolean): number | null {
  for (let total = above + 1; total <= MOST_PAIRS_WORTH_ASKING_FOR; total += Math.ceil(total / 1000)) {
    if (proves(total)) return total;
  }
  return null;
}
