import { isReply } from '../core/evidence.ts';
import { describeEnding } from '../core/obstacle.ts';
import { isGated } from '../core/pair.ts';
import type { Note, Report } from '../core/report.ts';
import { countOf } from '../core/text.ts';
import { digestCode } from '../judges/code-digest.ts';
import type { Sat } from './sitting.ts';

/** What a reader must know beside the verdict and the scores. */
export function notesOn(report: Report, sat: Sat): Note[] {
  const { options, contract, maxRecordLength } = sat.plan;
  const { tooLong, forbidden } = report.setAside;
  const ungated = report.pairs.filter(({ label }) => !isGated(label)).length;
  const { latencyMs, runtimeDeadlineMs, observed } = report;
  const otherModel = observed.servedModels?.find((served) => stemOf(served) !== stemOf(report.model));
  const planned = sat.planned.map(({ answer }) => answer);
  const unstored = options.shard ? planned.filter((answer) => !isReply(answer)).length : 0;
  const holdsToCode = options.cacheDir || options.calibration;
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
    sat.ending && !report.obstacle && describeEnding(sat.ending, planned),
    unstored > 0 &&
      `No reply came for ${countOf(unstored, 'question')}, which the exam that gathers the shards will ask.`,
    holdsToCode &&
      options.command &&
      report.fingerprint.code === digestCode([]) &&
      "`command` names no file, so a change to the judge's code will not be noticed. Name its script in the command.",
    latencyMs &&
      runtimeDeadlineMs !== null &&
      latencyMs.max > runtimeDeadlineMs &&
      `Some replies took longer than the ${runtimeDeadlineMs / 1000} s that GNL waits by default. Raise its \`timeoutMs\` to match \`timeout\`.`,
    options.cacheDir && options.calibration && 'The cache was not used: a drift check always asks afresh.',
    ...cacheNotes(sat),
  ];
  return notes.flatMap((note) => (typeof note === 'string' ? note && { text: note } : note) || []);
}

function cacheNotes({ cache, plan }: Sat): (Note | string | false)[] {
  if (!cache) return [];
  const { reused, spotChecked, differing, finding, writeError } = cache;
  const check = `${countOf(spotChecked, 'cached answer')} asked again, ${differing || 'none'} differed`;
  const afresh = 'so the cache was dropped and the exam was sat afresh';
  const findings = {
    holds: spotChecked > 0 ? `Spot check: ${check}.` : reused > 0 && !plan.options.shard && 'There was no spot check.',
    changed: `Spot check: ${check}. That is beyond noise, ${afresh}.`,
    'at-risk': `Spot check: ${check}. At that rate a bar would be missed, ${afresh}.`,
    unproven: 'The spot check got too few replies to prove the cache, so no cached answer was used.',
  };
  return [
    [reused > 0 && `${countOf(reused, 'answer')} came from the cache.`, findings[finding]].filter(Boolean).join(' '),
    writeError !== undefined && { text: 'The cache could not be written:', quote: writeError },
  ];
}

/** Providers add an owner, a tag or a date to the name that they were sent. */
function stemOf(model: string): string {
  return model.toLowerCase().replace(/^.*\/|(-latest|-\d{4}-\d\d-\d\d|-\d{8}|-0\d{2,3}|\.gguf)?(:\w+)?$/g, '');
}
