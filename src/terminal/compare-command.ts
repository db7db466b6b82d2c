import { renderComparison } from '../report/comparison.ts';
import { readReport } from '../store/reports.ts';
import { print } from './output.ts';

export async function runCompare(paths: string[], { format }: { format: 'text' | 'markdown' }): Promise<number> {
  const reports = await Promise.all(paths.map(async (path) => ({ path, report: await readReport(path) })));
  print(await renderComparison(reports, format));
  return 0;
}
