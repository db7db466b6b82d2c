import { closest, distance } from 'fastest-levenshtein';
import { split } from 'shlex';
import * as z from 'zod';
import type { ExamOptions } from './library-options.ts';
import * as value from './option-values.ts';
import type { Adapter } from './report.ts';
import { type InputProblem, SetupError } from './setup-error.ts';
import { shorten } from './text.ts';

const DEFAULT_THRESHOLD = 0.5;
const path = value.text('a path');
const adapters: Adapter[] = ['module', 'command', 'http', 'openai', 'fake'];

/** The one schema behind the action's inputs, the CLI's flags and the library's options. */
export const optionsSchema = z.object({
  judge: value
    .text('the path of a module')
    .optional()
    .describe('Module that exports async ({ system, user }) => string'),
  model: value
    .text('a model id on one line', /^\P{Cc}+$/u)
    .optional()
    .describe('Model id that the certificate is bound to'),
  fixtures: value.pathList
    .optional()
    .describe('Pair files or globs, separated by commas or line breaks (default: the shipped exam)'),
  out: path.default('gnl-judge-cert.json').describe('Where a pass writes the certificate'),
  reportDir: path.optional().describe('Folder for report.json, report.md, report.html and junit.xml'),
  contract: path
    .optional()
    .describe("Module with the prompt, the parser and the bars (default: GNL's if installed, else the built-in one)"),
  timeout: value.seconds.optional().describe("Seconds for each call (default: 90, or 8 under GNL's contract)"),
  retries: value.whole(0, 100).default(2).describe('Further attempts for a pair after a timeout or a provider error'),
  timeLimit: value.seconds.optional().describe('Seconds for the whole exam; pairs left over are unanswered'),
  concurrency: value.concurrency.default('auto').describe('Most calls in flight, or auto to find the limit'),
  limit: value.whole(1, 1_000_000).optional().describe('At most this many pairs, taken round-robin across labels'),
  verdictOnly: value.flag.default(false).describe('Ask only the two gated labels, and stop once failing is certain'),
  runs: value.whole(1, 100).default(1).describe('Sit the exam this many times; every run must pass'),
  minRecall: value.fraction.optional().describe("Bar for paraphrase recall, no lower than the contract's"),
  maxFalseAlarms: value.fraction.optional().describe("Bar for near-miss false alarms, no higher than the contract's"),
  confidence: value
    .number('a fraction from 0.5 to below 1, such as 0.95', (level) => level >= 0.5 && level < 1)
    .optional()
    .describe('Such as 0.95: the exact one-sided bounds must clear the bars too'),
  adapter: value
    .choice(adapters)
    .default('module')
    .describe('How to reach the judge: module, command, http, openai or fake'),
  command: value.argv(split).optional().describe('For the command adapter: words or a JSON array, run with no shell'),
  endpoint: value
    .text('a URL')
    .optional()
    .describe('For the http and openai adapters: an HTTPS URL, or HTTP on loopback'),
  apiKeyEnv: value
    .text('the name of a variable, such as OPENAI_API_KEY, and never the key itself', /^[A-Za-z_]\w*$/)
    .optional()
    .describe('Name of the variable that holds the key; no key is sent without it'),
  request: value.jsonObject.optional().describe('For the openai adapter: JSON merged into the request body'),
  rubric: path.optional().describe('File inside the working directory that replaces the system prompt'),
  threshold: value.fraction.default(DEFAULT_THRESHOLD).describe('A score at or above this means "same"'),
  ifUnavailable: value
    .choice(['auto', 'skip', 'fail'])
    .default('auto')
    .describe('With no endpoint, model or key: skip, fail, or auto to skip only where GitHub withholds secrets'),
  cacheDir: path.optional().describe('Folder of recorded answers to reuse and add to'),
  spotCheck: value.fraction.default(0.05).describe('Share of cached answers that is asked again; 0 for none'),
  shard: value.shard.optional().describe('Such as 2/4: ask that slice into cache-dir, with no verdict'),
  baseline: value
    .text('the path of a report.json, auto or none')
    .optional()
    .describe('An earlier report.json to compare with'),
  calibration: path.optional().describe('An approved calibration record to hold the judge to'),
  gating: value.flag
    .default(false)
    .describe('Let a calibrated judge gate, and fail on a drifted, retired or skipped one'),
} satisfies Record<keyof ExamOptions, z.ZodType>);

export type Options = z.output<typeof optionsSchema>;
export type OptionKey = keyof Options;

/** Their values may hold a secret, so no message or report repeats them. */
export const PRIVATE_OPTIONS: readonly string[] = ['apiKeyEnv', 'endpoint', 'request', 'command', 'githubToken'];

const OWNERS: [OptionKey, Adapter[]][] = [
  ['judge', ['module']],
  ['command', ['command']],
  ['endpoint', ['openai', 'http']],
  ['request', ['openai']],
];

/** `reportDir` as workflows and command lines spell it: `report-dir`. */
export function optionName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The known name that `name` is probably a slip for. */
export function similarName(name: string, known: string[]): string | undefined {
  const nearest = closest(name, known);
  return distance(name, nearest) <= Math.min(2, name.length / 3) ? nearest : undefined;
}

/** Checks values against a schema of options. An empty string means "not given", as it does in a workflow. */
export function parseValues<Schema extends z.ZodObject>(schema: Schema, given: object): z.output<Schema> {
  const values = Object.fromEntries(
    Object.entries(given).filter(([, item]) => item !== undefined && (typeof item !== 'string' || item.trim())),
  );
  const known = Object.keys(schema.shape);
  const parsed = schema.safeParse(values);
  const unknown = Object.keys(values).filter((key) => !known.includes(key));
  const messages = [
    ...unknown.map((key) => {
      const meant = similarName(key, known);
      return `"${key}" is not an option${meant ? `; did you mean "${meant}"?` : '.'}`;
    }),
    ...(parsed.error?.issues ?? []).map((issue) => {
      const key = String(issue.path[0]);
      const shown = PRIVATE_OPTIONS.includes(key) ? '' : `, not "${shorten(String(values[key]), 60)}"`;
      return `${optionName(key)} must be ${issue.message}${shown}.`;
    }),
  ];
  if (parsed.success && messages.length === 0) return parsed.data;
  throw optionsError(messages);
}

export function parseOptions(given: object): Options {
  const options = parseValues(optionsSchema, given);
  const messages = conflictsIn(options);
  if (messages.length > 0) throw optionsError(messages);
  return options;
}

function conflictsIn(options: Options): string[] {
  const { adapter } = options;
  // The fake judge ignores the others' options, so that one added line tries a workflow without a key.
  const strays = OWNERS.filter(([key, owners]) => adapter !== 'fake' && options[key] && !owners.includes(adapter));
  if (strays.length > 0) {
    return strays.map(
      ([key, owners]) =>
        `${key} does nothing with the ${adapter} adapter: set adapter to ${owners.join(' or ')}, or remove it.`,
    );
  }
  const local = adapter === 'module' || adapter === 'command';
  const reserved = ['model', 'messages', 'stream'].filter((field) => options.request?.[field]);
  return [
    adapter === 'module' &&
      !options.judge &&
      'judge is missing: name your judge module, or choose another adapter (fake needs no key).',
    adapter === 'command' &&
      !options.command &&
      'command is missing: give the program that judges, such as "python3 judge.py".',
    local && !options.model && 'model is missing: give the id that the certificate will be bound to.',
    reserved.length > 0 && `request cannot set ${reserved.join(' or ')}, which the exam decides: remove that.`,
    (adapter === 'module' || adapter === 'openai') &&
      options.threshold !== DEFAULT_THRESHOLD &&
      `threshold does nothing with the ${adapter} adapter, whose judges give no scores: remove it.`,
    options.shard && !options.cacheDir && 'shard needs cache-dir, where its answers are kept.',
    options.shard &&
      options.calibration &&
      'shard cannot go with calibration, because a drift check never reads the cache.',
  ].filter((message) => typeof message === 'string');
}

function optionsError(messages: string[]): SetupError {
  const hint = '`judge-exam --help` and docs/options.md list every option.';
  const [only] = messages;
  if (only && messages.length === 1) return new SetupError(only, hint);
  const problems: InputProblem[] = messages.map((message) => ({ message }));
  return new SetupError(`${messages.length} options need mending.`, hint, problems);
}
