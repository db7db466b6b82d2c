import { existsSync } from 'node:fs';
import { draftRecord } from '../core/calibration-record.ts';
import { parseOptions } from '../core/options.ts';
import type { ExamHooks } from '../core/progress.ts';
import type { Report } from '../core/report.ts';
import { messageOf, SetupError } from '../core/setup-error.ts';
import { examine } from '../examine.ts';
import { readCalibration } from '../store/calibration-file.ts';
import { assertWritable, writeJson } from '../store/files.ts';

/** Sits the exam afresh and drafts a record of it. Nothing here can approve one. */
export async function calibrate(
  given: object,
  force: boolean,
  hooks: ExamHooks,
): Promise<{ report: Report; written?: string }> {
  const { calibration: path, runs, adapter, shard } = parseOptions({ runs: 2, ...given });
  if (!path)
    throw new SetupError(
      'calibration is missing.',
      'Name the record to write, as in `--calibration judge-calibration.json`.',
    );
  if (runs < 2)
    throw new SetupError('A calibration needs at least two runs.', 'Set `--runs` to 2 or more, or leave it out.');
  if (adapter === 'fake')
    throw new SetupError('The fake judge can never be calibrated.', 'Choose the adapter of a real judge.');
  if (shard) throw new SetupError('A calibration cannot be sharded.', 'Leave `--shard` out.');
  assertWritable('calibration', path, 'file');
  if (!force) assertReplaceable(path);

  const report = await examine(
    { ...given, runs, calibration: undefined, cacheDir: undefined, gating: undefined },
    hooks,
  );
  // An exam that says nothing of the judge is no reason to lose a record that does.
  if (report.verdict !== 'passed' && report.verdict !== 'failed') return { report };
  // A person may have approved the old draft while the exam ran.
  if (!force) assertReplaceable(path);
  writeJson(path, draftRecord(report));
  return { report, written: path };
}

function assertReplaceable(path: string): void {
  if (!existsSync(path)) return;
  const hint = 'Add `--force` to replace it with a new draft, or name another file.';
  let record: ReturnType<typeof readCalibration>;
  try {
    record = readCalibration(path);
  } catch (error) {
    throw new SetupError(`${path} exists and is not an untouched draft. ${messageOf(error)}`, hint);
  }
  if (record.approver || record.rationale || record.retired) {
    throw new SetupError(`${path} holds a record that a person has ${record.retired ? 'retired' : 'approved'}.`, hint);
  }
}
