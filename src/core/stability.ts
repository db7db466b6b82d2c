import type { Opinion } from './pair.ts';
import type { Stability } from './report.ts';
import { type Marked, sameShare, tallyRun } from './scores.ts';
import { cohensKappa, mean, sampleVariance } from './statistics.ts';

/** How far the runs of one exam agree. An unanswered pair neither agrees nor flips. */
export function measureStability(pairs: Marked[], runs: number): Stability {
  const numbers = Array.from({ length: runs }, (_, run) => run);
  const rates = numbers
    .map((run) => tallyRun(pairs, run))
    .map((tally) => ({
      paraphraseRecall: sameShare(tally['dup-paraphrase']),
      nearMissFp: sameShare(tally['near-miss']),
    }));
  const kappas = numbers.flatMap((later) =>
    numbers.slice(0, later).flatMap((earlier) => {
      const both = pairs
        .map(({ answers }) => [answers[earlier]?.verdict, answers[later]?.verdict])
        .filter((verdicts): verdicts is [Opinion, Opinion] => verdicts.every(Boolean));
      return both.length > 0 ? [cohensKappa(both)] : [];
    }),
  );
  return {
    rates,
    variance: {
      paraphraseRecall: sampleVariance(rates.map((rate) => rate.paraphraseRecall)),
      nearMissFp: sampleVariance(rates.map((rate) => rate.nearMissFp)),
    },
    kappa: kappas.length > 0 ? mean(kappas) : null,
    flipped: pairs
      .filter(({ answers }) => new Set(answers.flatMap(({ verdict }) => verdict ?? [])).size > 1)
      .map(({ id }) => id),
  };
}
