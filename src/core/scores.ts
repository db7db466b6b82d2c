import { type GatedLabel, isRight, LABELS, type Label, type Opinion, type Pair, questionKey } from './pair.ts';
import type { Bars, Rate, Tally } from './report.ts';

/** A pair with one answer a run. An answer with no verdict is unanswered. */
export interface Marked extends Pick<Pair, 'id' | 'toolName' | 'a' | 'b' | 'label'> {
  answers: { verdict?: Opinion | null }[];
}

export function tallyRun(pairs: Marked[], run: number): Record<Label, Tally> {
  const tallies = Object.fromEntries(
    LABELS.map((label) => [label, { total: 0, same: 0, different: 0, unsure: 0, unanswered: 0 }]),
  ) as Record<Label, Tally>;
  for (const { label, answers } of pairs) {
    tallies[label].total++;
    tallies[label][answers[run]?.verdict ?? 'unanswered']++;
  }
  return tallies;
}

export function countMisjudged(label: Label, tally: Tally): number {
  return isRight(label, 'same') ? tally.different + tally.unsure : tally.same;
}

export function sameShare({ same, total }: Tally): number {
  return total === 0 ? 0 : same / total;
}

/** False if any run misjudged the pair; otherwise null if any run left it unanswered. */
export function correctness({ label, answers }: Pick<Marked, 'label' | 'answers'>): boolean | null {
  if (answers.some(({ verdict }) => verdict && !isRight(label, verdict))) return false;
  return answers.every(({ verdict }) => verdict) ? true : null;
}

/** Whether a label's bar holds when `errors` of its `total` pairs go against the judge. */
export function holdsBar(label: GatedLabel, errors: number, total: number, bars: Bars): boolean {
  return label === 'near-miss' ? errors / total <= bars.maxFalseAlarms : (total - errors) / total >= bars.minRecall;
}

export function barState(label: GatedLabel, tally: Tally, bars: Bars): Rate['bar'] {
  if (tally.total === 0) return 'open';
  const misjudged = countMisjudged(label, tally);
  if (holdsBar(label, misjudged + tally.unanswered, tally.total, bars)) return 'met';
  return holdsBar(label, misjudged, tally.total, bars) ? 'open' : 'missed';
}

/** A label's pairs by `questionKey`, so that the copies of a repeated pair are in one group. */
export function groupRepeats<Item extends Omit<Marked, 'answers'>>(pairs: Item[], label: Label) {
  const groups = new Map<string, [first: Item, ...copies: Item[]]>();
  for (const pair of pairs) {
    if (pair.label !== label) continue;
    const key = questionKey(pair);
    const group = groups.get(key);
    if (group) group.push(pair);
    else groups.set(key, [pair]);
  }
  return groups;
}
