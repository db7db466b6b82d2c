import * as z from 'zod';
import * as value from '../core/option-values.ts';
import { optionName, optionsSchema, parseValues, similarName } from '../core/options.ts';
import { SetupError } from '../core/setup-error.ts';

/** The inputs that only the action has. action.yml describes them. */
export const settingsSchema = z.object({
  githubToken: value.text('a token').optional(),
  comment: value.choice(['always', 'on-failure', 'never']).default('always'),
  name: value.text('a name on one line', /^\P{Cc}+$/u).optional(),
  matrix: value.jsonObject.optional(),
  uploadArtifact: value.flag.default(true),
  retentionDays: value.whole(1, 400).optional(),
  workingDirectory: value.text('the path of a folder').optional(),
});

export type Settings = z.output<typeof settingsSchema>;

export interface Inputs {
  /** The exam's options, as the workflow spelt their values. */
  options: Record<string, string>;
  /** The valid ones, so that a mistake in one input can still be published through the others. */
  settings: Settings;
  /** Names that are nothing like an input. They may be a wrapper's variables, so they are no error. */
  strangers: string[];
  /** Throws for a misspelt name or a bad setting. */
  check(): void;
}

const KEYS = new Map(
  Object.keys({ ...optionsSchema.shape, ...settingsSchema.shape }).map((key) => [optionName(key), key]),
);

export function readInputs(env = process.env): Inputs {
  const options: Record<string, string> = {};
  const given: Record<string, string> = {};
  const unknown: string[] = [];
  for (const [variable, text = ''] of Object.entries(env)) {
    if (!variable.startsWith('INPUT_') || !text.trim()) continue;
    const name = variable.slice('INPUT_'.length).toLowerCase();
    const key = KEYS.get(name);
    // Outside a matrix, toJSON(matrix) is "null".
    if (key === 'matrix' && text === 'null') continue;
    if (key) (key in settingsSchema.shape ? given : options)[key] = text;
    else unknown.push(name);
  }
  const valid = Object.entries(given).filter(([key, text]) => settingsSchema.safeParse({ [key]: text }).success);
  return {
    options,
    settings: settingsSchema.parse(Object.fromEntries(valid)),
    strangers: unknown.filter((name) => !meantBy(name)),
    check() {
      const slips = unknown
        .filter(meantBy)
        .map((name) => `"${name}" is not an input; did you mean "${meantBy(name)}"?`);
      if (slips.length > 0) throw new SetupError(slips.join(' '), 'Correct the name under `with:` in the workflow.');
      parseValues(settingsSchema, given);
    },
  };
}

function meantBy(name: string): string | undefined {
  return similarName(name.replaceAll('_', '-'), [...KEYS.keys()]);
}
