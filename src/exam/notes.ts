import { describeEnding } from '../core/obstacle.ts';
import { isGated } from '../core/pair.ts';
import type { Note, Report } from '../core/report.ts';
import { countOf } from '../core/text.ts';
import type { Sat } from './sitting.ts';

/** What a reader must know beside the verdict and the scores. */
export function notesOn(report: Report, sat: Sat): Note[] {
  const { options, contract, maxRecordLength } = sat.plan;
  const { tooLong, forbidden } = report.setAside;
  const ungated = report.pairs.filter(({ label }) => !isGated(label)).length;
  const { latencyMs, runtimeDeadlineMs, observed } = report;
  const otherModel = observed.servedModels?.find((served) => !resembles(served, report.model));
  const notes: (Note | string | false | null | undefined)[] = [
    report.promptVersion !== contract.JUDGE_PROMPT_VERSION &&
      `${options.rubric ? 'A `rubric`' : 'Replying with scores'} changed the question, so the prompt version is \`${report.promptVersion}\`. GNL will refuse a certificate with that version.`,
    otherModel && { text: 'The certificate goes by `model`, but the server gave another name:', quote: otherModel },
    tooLong > 0 &&
      `Set aside, with a record over the contract's ${countOf(maxRecordLength, 'character')}: ${countOf(tooLong, 'pair')}.`,
    forbidden > 0 && `Set aside by \`dataPolicy\`: ${countOf(forbidden, 'pair')}.`,
    options.verdictOnly &&
      ungated > 0 &&
      `Not asked, because of \`verdict-only\`: ${countOf(ungated, '`dup-exact` or `unrelated` pair')}.`,
    sat.ending && !report.obstacle && describeEnding(sat.ending, plannedAnswers(sat)),
    latencyMs &&
      runtimeDeadlineMs !== null &&
      latencyMs.max > runtimeDeadlineMs &&
      `Some replies took longer than the ${runtimeDeadlineMs / 1000} s that GNL waits by default. Raise its \`timeoutMs\` to match \`timeout\`.`,
    options.cacheDir && options.calibration && 'The cache was not used: a drift check always asks afresh.',
    ...cacheNotes(sat),
  ];
  return notes.flatMap((note) => (typeof note === 'string' ? note && { text: note } : note) || []);
}

function plannedAnswers({ pairs, plan }: Sat) {
  return pairs.flatMap(({ label, answers }) => (plan.options.verdictOnly && !isGated(label) ? [] : answers));
}

function cacheNotes({ cache, plan }: Sat): (Note | string | false)[] {
  if (!cache) return [];
  const { reused, spotChecked, dropped, unproven, writeError } = cache;
  const check =
    spotChecked > 0
      ? `; ${spotChecked} more were asked again, and showed that they still hold`
      : ', with no spot check';
  return [
    reused > 0 && `${countOf(reused, 'answer')} came from the cache${plan.options.shard ? '' : check}.`,
    dropped &&
      `A spot check of ${countOf(spotChecked, 'cached answer')} disagreed beyond noise, so the cache was dropped and the exam was sat afresh.`,
    unproven && 'The spot check got too few replies to prove the cache, so no cached answer was used.',
    writeError !== undefined && { text: 'The cache could not be written:', quote: writeError },
  ];
}

/** Providers add a date or an owner to the name that they were sent. */
function resembles(served: string, model: string): boolean {
  const stem = (name: string) => name.toLowerCase().replace(/^.*\/|(:\w+|-latest)$/g, '');
  return stem(served).includes(stem(model)) || stem(model).includes(stem(served));
}
