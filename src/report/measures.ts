import type { GatedLabel } from '../core/pair.ts';
import { formatBar, formatPercent, formatRate } from '../core/percent.ts';
import type { Rate, Report, RunRates } from '../core/report.ts';
import { exactBounds } from '../core/statistics.ts';
import { type Phrase, say, strong } from './document.ts';
import { formatCount } from './figures.ts';

/** One of the two gated rates, with its bar. */
export interface Measure {
  key: keyof RunRates;
  name: string;
  label: GatedLabel;
  rate: Rate;
  bar: number;
  higherIsBetter: boolean;
}

/** A rate as a stored report may hold it. */
export type Score = Omit<Rate, 'bar'>;

export const MEASURE_NAMES = { paraphraseRecall: 'Paraphrase recall', nearMissFp: 'Near-miss false alarms' };
export const BAR_TONES = { met: 'good', missed: 'bad', open: 'warn' } as const;

export function measuresOf(report: Report): [recall: Measure, falseAlarms: Measure] {
  const measure = (key: Measure['key']) => ({ key, name: MEASURE_NAMES[key], rate: report[key] });
  return [
    { ...measure('paraphraseRecall'), label: 'dup-paraphrase', bar: report.bars.minRecall, higherIsBetter: true },
    { ...measure('nearMissFp'), label: 'near-miss', bar: report.bars.maxFalseAlarms, higherIsBetter: false },
  ];
}

/** False when there is nothing to score: a shard, or an exam in which no pair was asked. */
export function hasScores({ verdict, pairs, evidence, runs }: Report): boolean {
  return verdict !== null && verdict !== 'skipped' && evidence.missing < pairs.length * runs;
}

export function isAnswered({ total, unanswered }: Score): boolean {
  return unanswered < total;
}

/** With unanswered pairs the model's score is not known, only the range that it lies in. */
export function describeScore(score: Score, bar?: number): Phrase {
  const { count, total, unanswered } = score;
  if (total === 0) return ['no pairs'];
  if (!isAnswered(score)) return [`unknown, all ${formatCount(total)} unanswered`];
  const least = formatRate(score, bar);
  if (unanswered === 0) return [strong(least)];
  const most = formatRate({ count: count + unanswered, total, rate: (count + unanswered) / total }, bar);
  return say`${least} to ${most}, ${formatCount(unanswered)} unanswered`;
}

/** Widened to hold whatever the unanswered pairs might have been. */
export function intervalOf({ count, total, unanswered, interval }: Score): [low: number, high: number] {
  return unanswered === 0 ? interval : [interval[0], exactBounds(count + unanswered, total, 0.025)[1]];
}

export function describeInterval(score: Score): string {
  if (!isAnswered(score)) return 'n/a';
  const [low, high] = intervalOf(score);
  return `${formatPercent(low)} to ${formatPercent(high)}`;
}

export function describeBar({ bar, higherIsBetter }: Measure): string {
  return `${higherIsBetter ? '≥' : '≤'} ${formatBar(bar)}`;
}

/** "Paraphrase recall: 61.3% (46/75), below the 70% bar." */
export function describeStanding({ name, rate, bar, higherIsBetter }: Measure): Phrase {
  const standings = { met: 'which meets', missed: higherIsBetter ? 'below' : 'above', open: 'which does not settle' };
  return say`${name}: ${describeScore(rate, bar)}, ${standings[rate.bar]} the ${formatBar(bar)} bar.`;
}
