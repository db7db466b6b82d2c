import { randomUUID } from 'node:crypto';
import { digest } from '../core/digest.ts';
import { isReply } from '../core/evidence.ts';
import { GATED_LABELS } from '../core/pair.ts';
import type { Answer, Report } from '../core/report.ts';
import { shuffled } from '../core/selection.ts';
import { spotCheckSize, weighSpotCheck } from '../core/spot-check.ts';
import { AnswerCache } from '../store/answer-cache.ts';
import type { AnswerSheet, Slot } from './answer-sheet.ts';
import type { Asker } from './asker.ts';
import type { Plan } from './plan.ts';

/** When a spot check finds any difference, it grows by this factor to tell noise from change. */
const SECOND_LOOK = 4;

export type CacheUse = NonNullable<Report['cache']> & { unproven: boolean; writeError?: string };

/** Sits the exam from `folder` as far as its answers are shown to hold, and records what is asked. */
export async function sitWithCache(folder: string, plan: Plan, sheet: AnswerSheet, asker: Asker): Promise<CacheUse> {
  const { options, fingerprint, timeoutMs } = plan;
  const cache = new AnswerCache(folder, fingerprint);
  const keys = keysOf(sheet.slots, plan);
  const store = (slot: Slot, answer: Answer) => cache.add(keys.get(slot) ?? '', answer);
  const cached = new Map<Slot, Answer>();
  for (const [slot, key] of keys) {
    const answer = cache.get(key);
    // An answer that took longer than today's timeout would not have arrived.
    if (answer && (answer.latencyMs ?? 0) <= timeoutMs) cached.set(slot, answer);
  }

  try {
    // A shard gives no verdict; the exam that gathers the shards does the checking.
    const { finding, checked } = await spotCheck(cached, options.shard ? 0 : options.spotCheck, asker);
    const replied = checked.filter((slot) => isReply(freshAnswer(slot)));
    const trusted = finding === 'holds' || finding === 'noisy';
    if (finding === 'changed') {
      cache.drop();
      for (const slot of replied) store(slot, freshAnswer(slot));
    }
    // Where there is a fresh reply, it counts.
    for (const slot of replied) cached.delete(slot);
    if (!trusted) cached.clear();
    for (const [slot, answer] of cached) asker.record(slot, answer);
    await asker.ask(
      sheet.slots.filter((slot) => sheet.isOpen(slot)),
      store,
    );
    const { writeError } = cache;
    return {
      reused: cached.size,
      spotChecked: checked.length,
      dropped: finding === 'changed',
      unproven: finding === 'unproven',
      writeError,
    };
  } finally {
    cache.close();
  }
}

async function spotCheck(cached: Map<Slot, Answer>, share: number, asker: Asker) {
  // A new sample each time, and as many of one gated label as of the other.
  const sample = shuffled([...cached.keys()], randomUUID());
  const candidates = GATED_LABELS.flatMap((label) =>
    sample.filter((slot) => slot.label === label).map((slot, rank) => ({ slot, rank })),
  )
    .sort((first, second) => first.rank - second.rank)
    .map(({ slot }) => slot);
  const size = spotCheckSize(share, candidates.length);
  const look = async (from: number, to: number) => {
    await asker.ask(candidates.slice(from, to));
    const checked = candidates.slice(0, to);
    const rechecks = checked.map((slot) => ({
      label: slot.label,
      cached: cached.get(slot) as Answer,
      fresh: freshAnswer(slot),
    }));
    return { finding: weighSpotCheck(rechecks), checked };
  };
  const first = await look(0, size);
  return first.finding === 'noisy' ? look(size, size * SECOND_LOOK) : first;
}

function freshAnswer({ answers, run }: Slot): Answer {
  return answers[run] as Answer;
}

/** A key covers all that the judge is sent, and the run. Ids and labels are not sent, so they may change freely. */
function keysOf(slots: Slot[], { fingerprint: { adapter } }: Plan): Map<Slot, string> {
  const seesRecords = adapter !== 'module' && adapter !== 'openai';
  return new Map(
    slots.map((slot) => {
      const { system, user, a, b } = slot.question;
      return [slot, digest([slot.run, system, user, ...(seesRecords ? [a, b] : [])].join('\0'), 32)];
    }),
  );
}
