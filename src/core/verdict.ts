import { findThinLabels, findUnprovenLabels, type Shortfall } from './coverage.ts';
import { GATED_LABELS, type GatedLabel, isGated, LABELS, type Label } from './pair.ts';
import type { Answer, Bars, Rate, Report, Tally } from './report.ts';
import { barState, countMisjudged, type Marked, sameShare, tallyRun } from './scores.ts';
import { exactBounds } from './statistics.ts';

export interface Decision extends Pick<Report, 'diagnosis' | 'paraphraseRecall' | 'nearMissFp' | 'labels'> {
  verdict: 'passed' | 'failed' | 'inconclusive';
  /** For the `coverage` diagnosis. */
  shortfalls: Shortfall[];
  /** An exam that ends early may not reach its later runs, which then have no scores to show. */
  runsBegun: number;
}

type Evidenced = Omit<Marked, 'answers'> & { answers: Pick<Answer, 'status' | 'verdict'>[] };

const SEVERITY = { met: 0, open: 1, missed: 2 };

/** The one place where evidence becomes a verdict. An `interrupted` exam can fail, but never pass. */
export function decide(pairs: Evidenced[], runs: number, bars: Bars, interrupted = false): Decision {
  const lastAsked = ({ answers }: Evidenced) => answers.findLastIndex(({ status }) => status !== 'missing');
  const runsBegun = 1 + pairs.reduce((last, pair) => Math.max(last, lastAsked(pair)), 0);
  const labels = worstRuns(pairs, runsBegun, bars);
  const states = GATED_LABELS.map((label) => barState(label, labels[label], bars));
  const conclude = (verdict: Decision['verdict'], diagnosis: Decision['diagnosis'], shortfalls: Shortfall[] = []) => {
    const rate = (label: GatedLabel): Rate => {
      const { same: count, total, unanswered } = labels[label];
      const bar = shortfalls.some((short) => short.label === label) ? 'open' : barState(label, labels[label], bars);
      return {
        count,
        total,
        rate: sameShare(labels[label]),
        interval: exactBounds(count, total, 0.025),
        unanswered,
        bar,
      };
    };
    return {
      verdict,
      diagnosis,
      shortfalls,
      runsBegun,
      labels,
      paraphraseRecall: rate('dup-paraphrase'),
      nearMissFp: rate('near-miss'),
    };
  };

  const thin = findThinLabels(pairs, bars);
  if (thin.length > 0) return conclude('inconclusive', 'coverage', thin);
  if (states.includes('missed')) return conclude('failed', 'judgement');
  if (states.includes('open') || runsBegun < runs) return conclude('inconclusive', largerLoss(pairs));
  if (interrupted) return conclude('inconclusive', 'transport');
  const unproven = findUnprovenLabels(pairs, runs, bars, true);
  if (unproven.length === 0) return conclude('passed', null);
  const tooFewEvenIfAllAnswered = findUnprovenLabels(pairs, runs, bars, false).length > 0;
  return conclude('inconclusive', tooFewEvenIfAllAnswered ? 'coverage' : largerLoss(pairs), unproven);
}

/** A pass by a real judge. The fake one can pass, and earns nothing by it. */
export function isEarnedPass({ verdict, informational }: Partial<Pick<Report, 'verdict' | 'informational'>>): boolean {
  return verdict === 'passed' && !informational;
}

export function exitCodeOf(report: Report): 0 | 1 {
  if (report.informational) return 0;
  if (report.authority === 'blocked') return 1;
  if (report.verdict === null) return report.obstacle ? 1 : 0;
  return report.verdict === 'passed' || report.verdict === 'skipped' ? 0 : 1;
}

/** For each label, the run that stands worst against its bar, and among those the one with the worst rate. */
function worstRuns(pairs: Marked[], runs: number, bars: Bars): Record<Label, Tally> {
  const worst = tallyRun(pairs, 0);
  for (let run = 1; run < runs; run++) {
    const tallies = tallyRun(pairs, run);
    for (const label of LABELS) {
      const severity = (tally: Tally) => (isGated(label) ? SEVERITY[barState(label, tally, bars)] : 0);
      const lost = (tally: Tally) => countMisjudged(label, tally) + (label === 'dup-paraphrase' ? tally.unanswered : 0);
      const [next, held] = [tallies[label], worst[label]];
      const worse = severity(next) - severity(held) || lost(next) - lost(held) || next.unanswered - held.unanswered;
      if (worse > 0) worst[label] = next;
    }
  }
  return worst;
}

function largerLoss(pairs: Evidenced[]): 'transport' | 'format' {
  const lost = pairs.flatMap(({ label, answers }) => (isGated(label) ? answers : [])).filter(({ verdict }) => !verdict);
  return lost.filter(({ status }) => status === 'malformed').length * 2 > lost.length ? 'format' : 'transport';
}
