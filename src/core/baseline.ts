import { type GatedLabel, isRight, LABELS, type Label } from './pair.ts';
import { countShift } from './paired.ts';
import type { BaselineComparison, PairResult, Report } from './report.ts';
import { countMisjudged, groupRepeats, type Marked, tallyRun } from './scores.ts';
import { mcNemarP, mean } from './statistics.ts';
import type { StoredReport } from './stored-report.ts';

export interface Baseline {
  report: StoredReport;
  source: string;
  url?: string;
}

/** Compares on the pairs that both exams hold with the same label and both answered, and marks those that changed. */
export function compareWithBaseline(report: Report, { report: before, ...origin }: Baseline): BaselineComparison {
  const shifts = new Map(LABELS.map((label) => [label, markChanges(label, before.pairs, report.pairs)]));
  const measure = (label: GatedLabel, sign: number) => {
    const extras = shifts.get(label) ?? [];
    const { worse, better } = countShift(extras);
    // Adding 0 turns -0 into 0.
    return { delta: extras.length > 0 ? sign * mean(extras) + 0 : null, p: mcNemarP(worse, better) };
  };
  const [recall, alarms] = [measure('dup-paraphrase', -1), measure('near-miss', 1)];
  const idsOf = (change: PairResult['change']) =>
    report.pairs.filter((pair) => pair.change === change).map(({ id }) => id);
  return {
    ...origin,
    model: before.model,
    changed: whatChanged(report, before),
    sharedPairs: [...shifts.values()].flat().length,
    delta: { paraphraseRecall: recall.delta, nearMissFp: alarms.delta },
    newlyWrong: idsOf('newly-wrong'),
    fixed: idsOf('fixed'),
    pValue: { paraphraseRecall: recall.p, nearMissFp: alarms.p },
  };
}

/**
 * For each shared pair, 1 if it is newly wrong, -1 if it is newly right, else 0. Each side is its worst run, as in the
 * score table, and a repeated pair counts once.
 */
function markChanges(label: Label, before: Marked[], now: PairResult[]): number[] {
  const [earlierRun, run] = [worstRun(label, before), worstRun(label, now)];
  const earlier = groupRepeats(before, label);
  return [...groupRepeats(now, label)].flatMap(([key, [pair]]) => {
    const was = earlier.get(key)?.[0].answers[earlierRun]?.verdict;
    const is = pair.answers[run]?.verdict;
    if (!was || !is) return [];
    const extra = Number(isRight(label, was)) - Number(isRight(label, is));
    if (extra > 0) pair.change = 'newly-wrong';
    if (extra < 0 && pair.correct !== false) pair.change = 'fixed';
    return [extra];
  });
}

function worstRun(label: Label, pairs: Marked[]): number {
  const errors = (pairs[0]?.answers ?? []).map((_, run) => countMisjudged(label, tallyRun(pairs, run)[label]));
  return errors.indexOf(Math.max(...errors));
}

function whatChanged(report: Report, before: StoredReport): BaselineComparison['changed'] {
  const differs = (part: 'prompt' | 'parameters' | 'code') =>
    before.fingerprint !== undefined && before.fingerprint[part] !== report.fingerprint[part];
  const changes = {
    model: before.model !== report.model,
    prompt: before.promptVersion !== report.promptVersion || differs('prompt'),
    pairs: before.fixtureSetId !== report.fixtureSetId,
    parameters: differs('parameters'),
    code: differs('code'),
  };
  return (Object.keys(changes) as (keyof typeof changes)[]).filter((part) => changes[part]);
}
