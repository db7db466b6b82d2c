import { readFileSync } from 'node:fs';
import { Command, CommanderError, Option } from 'commander';
import { type OptionKey, optionName, optionsSchema } from '../core/options.ts';
import { createRedactor } from '../core/secrets.ts';
import { SetupError } from '../core/setup-error.ts';
import { runCalibrate, runExam } from './exam-command.ts';

const EXAM_OPTIONS = Object.keys(optionsSchema.shape) as OptionKey[];

/** Parses a command line and runs what it asks for. Resolves to the exit code. */
export async function runProgram(words: string[]): Promise<number> {
  let code = 0;
  const run =
    <Args extends unknown[]>(command: (...args: Args) => Promise<number>) =>
    async (...args: Args) => {
      code = await command(...args);
    };

  const program = new Command('judge-exam')
    .description('Examine a model as a judge of whether two records name the same thing.')
    .version(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText(
      'after',
      '\nExit codes: 0 passed or skipped, 1 failed or inconclusive, 2 set-up error.\nA first run with no key: judge-exam --adapter fake',
    );
  const subcommand = (usage: string, description: string, keys: OptionKey[] = []) =>
    addOptions(program.command(usage).description(description), keys);

  subcommand('init', 'Write a judge, starter pairs and a workflow; overwrite nothing', ['adapter']).action(
    run(async (flags) => (await import('./init-command.ts')).runInit(flags)),
  );
  subcommand('lint [files...]', 'Check pairs without calling a judge; exit 1 on a weakness', [
    'fixtures',
    'contract',
    'minRecall',
    'maxFalseAlarms',
  ]).action(run(async (files, flags) => (await import('./lint-command.ts')).runLint(files, flags)));
  subcommand('compare <reports...>', 'Rank the models of several report.json files')
    .addOption(new Option('--format <format>', 'What to print').choices(['text', 'markdown']).default('text'))
    .action(run(async (paths, flags) => (await import('./compare-command.ts')).runCompare(paths, flags)));
  subcommand(
    'calibrate',
    'Sit the exam afresh, twice by default, and draft the record named by --calibration',
    EXAM_OPTIONS,
  )
    .option('--force', 'Replace a record that a person has approved or retired')
    .action(run(runCalibrate));
  subcommand('verify <certificate>', 'Check a certificate as the runtime does; exit 1 if it is refused', [
    'contract',
    'judge',
  ])
    .requiredOption('--model <id>', 'The model that production calls')
    .option(
      '--prompt-version <version>',
      'The custom-… version to accept, for a judge examined with a rubric or by scores',
    )
    .action(run(async (path, flags) => (await import('./verify-command.ts')).runVerify(path, flags)));
  addOptions(program, EXAM_OPTIONS).action(run(runExam));

  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return 0;
    const stray =
      error.code === 'commander.excessArguments' &&
      program.args[0] &&
      !program.commands.some((each) => each.name() === program.args[0]);
    const message = stray
      ? `"${program.args[0]}" is neither a sub-command nor an option's value.`
      : error.message.replace(/^error: |(?<='--[\w-]+)=[^']*/g, '');
    throw new SetupError(
      createRedactor(process.env)(message),
      '`judge-exam --help` lists the options and the sub-commands.',
    );
  }
  return code;
}

/** The schema checks the values and fills in the defaults, so here they are only described. */
function addOptions(command: Command, keys: OptionKey[]): Command {
  const defaults = optionsSchema.parse({});
  for (const key of keys) {
    const fallback = defaults[key];
    const isFlag = typeof fallback === 'boolean';
    const description = `${optionsSchema.shape[key].description}${isFlag || fallback === undefined ? '' : ` (default: ${fallback})`}`;
    const option = new Option(
      `--${optionName(key)}${isFlag ? '' : key === 'fixtures' ? ' <files...>' : ' <value>'}`,
      description,
    );
    // A shell expands a glob into several words.
    command.addOption(
      key === 'fixtures' ? option.argParser((word, earlier) => (earlier ? `${earlier}\n${word}` : word)) : option,
    );
  }
  return command;
}
