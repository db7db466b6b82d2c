import type { Rate } from './report.ts';

/** "61.3%", with as many more decimals as it takes not to look equal to a bar that it differs from. */
export function formatPercent(rate: number, bar?: number): string {
  let decimals = 1;
  const shown = () => (rate * 100).toFixed(decimals);
  const misleads = (limit: number) => Math.sign(Number(shown()) - barPercent(limit)) !== Math.sign(rate - limit);
  while (bar !== undefined && decimals < 8 && misleads(bar)) decimals++;
  return `${shown()}%`;
}

/** "70%", "2.5%". */
export function formatBar(bar: number): string {
  return `${barPercent(bar)}%`;
}

/** "61.3% (46/75)". */
export function formatRate({ rate, count, total }: Pick<Rate, 'rate' | 'count' | 'total'>, bar?: number): string {
  return `${total === 0 ? 'n/a' : formatPercent(rate, bar)} (${count}/${total})`;
}

function barPercent(bar: number): number {
  return Number((bar * 100).toFixed(8));
}
