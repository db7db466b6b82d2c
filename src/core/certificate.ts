import * as z from 'zod';
import { formatBar, formatPercent } from './percent.ts';
import type { Bars, Certificate, Report } from './report.ts';
import { tallyRun } from './scores.ts';

const STALE_AFTER_DAYS = 180;
const DAY_MS = 86_400_000;

const share = z.number().min(0).max(1);
const count = z.int().min(0);
const certificateSchema = z.object({
  v: z.literal(1),
  fixtureSetId: z.string(),
  judgeModelId: z.string(),
  judgePromptVersion: z.string(),
  paraphraseRecall: share,
  nearMissFp: share,
  paraphrasePairs: count,
  nearMissAnswered: count,
  nearMissPairs: count,
  passedAt: z.number(),
});

/** The certificate of a passed exam. It is as old as the oldest answer behind it. */
export function certificateFor(report: Report, now: number): Certificate {
  const { paraphraseRecall, nearMissFp, pairs, runs } = report;
  const unanswered = Array.from({ length: runs }, (_, run) => tallyRun(pairs, run)['near-miss'].unanswered);
  return {
    v: 1,
    fixtureSetId: report.fixtureSetId,
    judgeModelId: report.model,
    judgePromptVersion: report.promptVersion,
    paraphraseRecall: toFourPlaces(paraphraseRecall.rate),
    nearMissFp: toFourPlaces(nearMissFp.rate),
    paraphrasePairs: paraphraseRecall.total,
    nearMissAnswered: nearMissFp.total - Math.max(...unanswered),
    nearMissPairs: nearMissFp.total,
    passedAt: pairs
      .flatMap(({ answers }) => answers)
      .reduce((oldest, { cachedAt = now }) => Math.min(oldest, cachedAt), now),
  };
}

export interface Expectation {
  model: string;
  promptVersion: string;
  bars: Bars;
  now: number;
}

/** Why a runtime would refuse the certificate, and what it would warn of. */
export function checkCertificate(given: unknown, expected: Expectation): { reasons: string[]; warnings: string[] } {
  const parsed = certificateSchema.safeParse(given);
  if (!parsed.success) {
    const fields = parsed.error.issues.flatMap(({ path }) => path).join(', ');
    return {
      reasons: [`It is not a version 1 certificate${fields && ` (missing or wrong: ${fields})`}.`],
      warnings: [],
    };
  }
  const { judgeModelId, judgePromptVersion, paraphraseRecall, nearMissFp, passedAt } = parsed.data;
  const { paraphrasePairs, nearMissAnswered, nearMissPairs } = parsed.data;
  const { minRecall, maxFalseAlarms, minPairs } = expected.bars;
  const reasons = [
    judgeModelId !== expected.model && `It was earned by the model "${judgeModelId}", not "${expected.model}".`,
    judgePromptVersion !== expected.promptVersion &&
      `It was earned on prompt version "${judgePromptVersion}", and this contract asks "${expected.promptVersion}".`,
    Math.min(paraphrasePairs, nearMissAnswered) < minPairs &&
      `It rests on ${paraphrasePairs} paraphrases and ${nearMissAnswered} answered near-misses; each needs ${minPairs}.`,
    nearMissAnswered > nearMissPairs && `It counts more answered near-misses (${nearMissAnswered}) than near-misses.`,
    paraphraseRecall < toFourPlaces(minRecall) &&
      `Its paraphrase recall, ${formatPercent(paraphraseRecall, minRecall)}, is under ${formatBar(minRecall)}.`,
    nearMissFp > toFourPlaces(maxFalseAlarms) &&
      `Its near-miss false alarms, ${formatPercent(nearMissFp, maxFalseAlarms)}, are over ${formatBar(maxFalseAlarms)}.`,
  ].filter((reason) => typeof reason === 'string');
  const days = (expected.now - passedAt) / DAY_MS;
  const stale = `The certificate is ${Math.floor(days)} days old. A model can change under its name within ${STALE_AFTER_DAYS} days, so sit the exam again.`;
  return { reasons, warnings: days > STALE_AFTER_DAYS ? [stale] : [] };
}

function toFourPlaces(rate: number): number {
  return Math.round(rate * 10_000) / 10_000;
}
