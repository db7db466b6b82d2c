import { type GatedLabel, LABELS, questionKey } from './pair.ts';
import { countShift, extraErrors } from './paired.ts';
import type { BaselineComparison, PairResult, Report } from './report.ts';
import { groupRepeats } from './scores.ts';
import { mcNemarP, mean } from './statistics.ts';
import type { StoredReport } from './stored-report.ts';

export interface Baseline {
  report: StoredReport;
  source: string;
  url?: string;
}

/** Compares on the pairs that both exams hold with the same label and both answered, and marks those that changed. */
export function compareWithBaseline(report: Report, { report: before, ...origin }: Baseline): BaselineComparison {
  const earlier = new Map(before.pairs.toReversed().map((pair) => [pair.label + questionKey(pair), pair.answers]));
  const runsCompared = Math.min(report.runs, before.pairs[0]?.answers.length ?? 1);
  // A repeated pair is one piece of evidence, so its first copy stands for it.
  const shared = LABELS.flatMap((label) => groupRepeats(report.pairs, label)).flatMap((copies) => {
    const pair = copies[0] as PairResult;
    const extra = extraErrors(pair.label, earlier.get(pair.label + questionKey(pair)) ?? [], pair.answers);
    if (extra === null) return [];
    if (extra !== 0) pair.change = extra > 0 ? 'newly-wrong' : 'fixed';
    return [{ label: pair.label, extra }];
  });
  const measure = (label: GatedLabel, sign: number) => {
    const extras = shared.filter((pair) => pair.label === label).map(({ extra }) => extra);
    const { worse, better } = countShift(extras);
    return { delta: extras.length > 0 ? (sign * mean(extras)) / runsCompared + 0 : null, p: mcNemarP(worse, better) };
  };
  const [recall, alarms] = [measure('dup-paraphrase', -1), measure('near-miss', 1)];
  const idsOf = (change: PairResult['change']) =>
    report.pairs.filter((pair) => pair.change === change).map(({ id }) => id);
  return {
    ...origin,
    model: before.model,
    changed: whatChanged(report, before),
    sharedPairs: shared.length,
    delta: { paraphraseRecall: recall.delta, nearMissFp: alarms.delta },
    newlyWrong: idsOf('newly-wrong'),
    fixed: idsOf('fixed'),
    pValue: { paraphraseRecall: recall.p, nearMissFp: alarms.p },
  };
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
