import { messageOf, SetupError } from './core/setup-error.ts';
import { exitCodeOf } from './core/verdict.ts';
import { examine } from './examine.ts';
import { findBaseline } from './github/baseline.ts';
import { publishError } from './github/error-result.ts';
import { publishReport } from './github/exam-result.ts';
import { openStep, type Step } from './github/step.ts';
import { renderTerminal } from './report/terminal.ts';
import { print, wantsColour } from './terminal/output.ts';
import { runMain, watchExam } from './terminal/session.ts';

let opened: Step | undefined;

async function main(): Promise<number> {
  const watch = watchExam();
  const step = openStep(watch.signal);
  opened = step;
  for (const name of step.strangers) step.log('warning', [`"${name}" is not an input of judge-exam, and is ignored.`]);
  step.check();
  enter(step.settings.workingDirectory);

  const reportDir = step.options.reportDir?.trim() ?? step.makeFolder();
  const options = { baseline: 'auto', ...step.options, reportDir };
  const report = await examine(options, { ...watch, findBaseline: () => findBaseline(step) }).finally(watch.finish);
  print(renderTerminal(report, { colour: wantsColour() }));
  await publishReport(step, report, reportDir);
  return exitCodeOf(report);
}

function enter(folder = '.'): void {
  try {
    process.chdir(folder);
  } catch (error) {
    throw new SetupError(
      `working-directory cannot be entered: ${messageOf(error)}`,
      'Give a folder relative to the workspace, and check the repository out in an earlier step.',
    );
  }
}

await runMain(main, (error) => opened && publishError(opened, error));
