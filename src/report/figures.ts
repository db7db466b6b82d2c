import { countOf } from '../core/text.ts';

/** "6,000". */
export function formatCount(count: number): string {
  return countOf(count, '', '').trimEnd();
}

/** "240 ms", "9.1 s", "3 min 20 s". */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 120) return `${Number((ms / 1000).toFixed(1))} s`;
  return `${Math.floor(seconds / 60)} min${seconds % 60 ? ` ${seconds % 60} s` : ''}`;
}

/** A change in a rate: "−32.0 pts". */
export function formatPoints(delta: number): string {
  if (delta === 0) return 'no change';
  const points = Math.abs(delta * 100);
  return `${delta < 0 ? '−' : '+'}${points < 0.05 ? points.toPrecision(1) : points.toFixed(1)} pts`;
}
