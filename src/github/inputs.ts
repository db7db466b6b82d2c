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
  /** Names like `INPUT_BUILD_DIR`. No input has an underscore, so these are the job's own variables and no error. */
  strangers: string[];
  /** Throws for an unknown name or a bad setting. */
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
  const strangers = unknown.filter((name) => name.includes('_') && !meantBy(name));
  return {
    options,
    // A `comment` that cannot be read may have meant "never".
    settings: settingsSchema.parse({ comment: given.comment && 'never', ...Object.fromEntries(valid) }),
    strangers,
    check() {
      const slips = unknown
        .filter((name) => !strangers.includes(name))
        .map((name) => `"${name}" is not an input${meantBy(name) ? `; did you mean "${meantBy(name)}"?` : '.'}`);
      const hint =
        'Correct the name under `with:`; docs/options.md lists the inputs. If it is an INPUT_ variable of your own, rename it.';
      if (slips.length > 0) throw new SetupError(slips.join(' '), hint);
      parseValues(settingsSchema, given);
    },
  };
}

function meantBy(name: string): string | undefined {
  return similarName(name.replaceAll('_', '-'), [...KEYS.keys()]);
}
