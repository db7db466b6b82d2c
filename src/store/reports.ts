import { join } from 'node:path';
import { draftRecord } from '../core/calibration-record.ts';
import type { Report } from '../core/report.ts';
import { type StoredReport, storedReportSchema } from '../core/stored-report.ts';
import { readJson, writeWhole } from './files.ts';

const DRAFT_FILE = 'calibration-draft.json';

const RENDERERS: Record<string, (report: Report) => Promise<string>> = {
  'report.json': async (report) => withOnePairALine(report),
  'report.md': async (report) => (await import('../report/markdown.ts')).renderMarkdown(report),
  'report.html': async (report) => (await import('../report/html.tsx')).renderHtml(report),
  'junit.xml': async (report) => (await import('../report/junit.ts')).renderJunit(report),
  [DRAFT_FILE]: async (report) => `${JSON.stringify(draftRecord(report), null, 2)}\n`,
};

export const REPORT_FILES = Object.keys(RENDERERS);

/** What this exam puts in `report-dir`. Cached answers make no draft: calibration always asks afresh. */
export function reportFileNames(report: Report): string[] {
  const examined = report.verdict !== null && report.verdict !== 'skipped' && !report.informational;
  const drafts = examined && report.runs >= 2 && !report.cache?.reused;
  return REPORT_FILES.filter((name) => drafts || name !== DRAFT_FILE);
}

export async function writeReports(folder: string, report: Report): Promise<void> {
  const names = reportFileNames(report);
  for (const [name, render] of Object.entries(RENDERERS)) {
    if (names.includes(name)) writeWhole(join(folder, name), await render(report));
  }
}

export async function readReport(path: string): Promise<StoredReport> {
  return readJson(path, {
    what: 'report',
    hint: 'Name the report.json that an exam wrote to its `report-dir`.',
    schema: storedReportSchema,
    decode: (bytes) => new TextDecoder().decode(bytes),
  });
}

function withOnePairALine({ pairs, ...rest }: Report): string {
  const lines = pairs.map((pair) => `    ${JSON.stringify(pair)}`).join(',\n');
  return `${JSON.stringify(rest, null, 2).slice(0, -'\n}'.length)},\n  "pairs": [\n${lines}\n  ]\n}\n`;
}
