import type { ExamHooks } from '../core/progress.ts';
import type { Report } from '../core/report.ts';
import { oneLine } from '../core/text.ts';
import { examine } from '../examine.ts';
import { print, wantsColour } from './output.ts';
import { watchExam } from './session.ts';

export async function runExam(options: object): Promise<number> {
  return show(await watched((hooks) => examine(options, hooks)));
}

export async function runCalibrate({ force, ...options }: { force?: boolean }): Promise<number> {
  const { calibrate } = await import('../exam/calibrate.ts');
  const { report, written } = await watched((hooks) => calibrate(options, force ?? false, hooks));
  const code = await show(report);
  if (!written) {
    print('\nNo calibration record was written, because this exam did not settle whether the judge is good enough.');
    return 1;
  }
  const next =
    report.verdict === 'passed'
      ? 'To approve it, a person reads it, fills in "approver" and "rationale", and commits it.'
      : 'A run did not pass, so it cannot calibrate the judge. Mend the judge and calibrate again.';
  print(`\nWrote the draft record ${oneLine(written)}. ${next}`);
  return code;
}

function watched<Result>(work: (hooks: ExamHooks) => Promise<Result>): Promise<Result> {
  const hooks = watchExam();
  return work(hooks).finally(hooks.finish);
}

/** Imported only now, so that nothing holds up the start of the judge. */
async function show(report: Report): Promise<number> {
  const [{ renderTerminal }, { exitCodeOf }] = await Promise.all([
    import('../report/terminal.ts'),
    import('../core/verdict.ts'),
  ]);
  print(renderTerminal(report, { colour: wantsColour() }));
  return exitCodeOf(report);
}
