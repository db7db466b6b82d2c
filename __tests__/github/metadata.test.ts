import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { optionName, optionsSchema } from '../../src/core/options.ts';
import { settingsSchema } from '../../src/github/inputs.ts';
import { OUTPUT_NAMES } from '../../src/github/outputs.ts';
import { ROOT } from '../support/workspace.ts';

const { inputs, outputs, description } = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

test('action.yml has every input and output, and no other', () => {
  const keys = Object.keys({ ...optionsSchema.shape, ...settingsSchema.shape });
  expect(Object.keys(inputs).sort()).toEqual(keys.map(optionName).sort());
  expect(Object.keys(outputs)).toEqual(OUTPUT_NAMES);
});

test('only the two expressions are defaults in action.yml', () => {
  expect(Object.keys(inputs).filter((name) => 'default' in inputs[name])).toEqual(['github-token', 'matrix']);
});

test.each(Object.entries({ ...optionsSchema.parse({}), ...settingsSchema.parse({}) }))(
  'the description of %s states the default %s',
  (key, value) => expect(inputs[optionName(key)].description).toContain(`Default: ${value}.`),
);

test("the description fits the Marketplace's limit", () => expect(description.length).toBeLessThan(125));
