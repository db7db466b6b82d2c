import { isReply } from './evidence.ts';
import { isRight, type Label } from './pair.ts';
import { countShift } from './paired.ts';
import type { Answer } from './report.ts';
import { chanceOfAtMost } from './statistics.ts';

const FEWEST_CHECKED = 20;
/** Two answers of an unchanged judge that flips 2% of the time differ about this often. */
const NOISE = 0.04;

export interface Recheck {
  label: Label;
  cached: Answer;
  fresh: Answer;
}

export function spotCheckSize(share: number, cached: number): number {
  return share === 0 ? 0 : Math.min(cached, Math.max(FEWEST_CHECKED, Math.ceil(share * cached)));
}

/**
 * - `holds`: every fresh reply agrees with the cache.
 * - `noisy`: some differ, as an unchanged judge's might.
 * - `changed`: too many differ, or too many in the wrong direction.
 * - `unproven`: too few replies came to tell.
 */
export function weighSpotCheck(rechecks: Recheck[]): 'holds' | 'noisy' | 'changed' | 'unproven' {
  const replied = rechecks.filter(({ fresh }) => isReply(fresh));
  const earns = (label: Label, { verdict }: Answer) => Number(verdict !== null && isRight(label, verdict));
  const { worse, better } = countShift(
    replied.map(({ label, cached, fresh }) => earns(label, cached) - earns(label, fresh)),
  );
  const differing = worse + better;
  const tooMany = differing > 0 && chanceOfAtMost(differing - 1, replied.length, NOISE) > 0.99;
  const lopsided = worse > better && chanceOfAtMost(better, differing, 0.5) < 0.05;
  if (tooMany || lopsided) return 'changed';
  if (replied.length < 0.75 * rechecks.length) return 'unproven';
  return differing === 0 ? 'holds' : 'noisy';
}
