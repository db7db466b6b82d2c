import { type Baseline, compareWithBaseline } from '../core/baseline.ts';
import type { Note, Report } from '../core/report.ts';
import { messageOf } from '../core/setup-error.ts';
import { readReport } from '../store/reports.ts';

/** Finds the baseline for `baseline: auto`, or says why there is none. */
export type FindBaseline = () => Promise<Baseline | Note>;

/** A baseline that cannot be had costs a line in the report, never the verdict. */
export async function fetchBaseline(
  option: string | undefined,
  find: FindBaseline | undefined,
): Promise<Baseline | Note | undefined> {
  if (option === undefined || option === 'none') return undefined;
  try {
    if (option !== 'auto') return { report: await readReport(option), source: option };
    return (
      (await find?.()) ?? {
        text: 'No baseline: `auto` works in the GitHub Action alone. Give the path of a `report.json`.',
      }
    );
  } catch (error) {
    return { text: 'No baseline to compare with:', quote: messageOf(error) };
  }
}

export function addBaseline(report: Report, baseline: Baseline | Note | undefined): void {
  if (!baseline || report.verdict === null || report.verdict === 'skipped') return;
  if ('report' in baseline) report.baseline = compareWithBaseline(report, baseline);
  else report.notes.push(baseline);
}
