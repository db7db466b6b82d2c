import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { writeFileSync } from 'atomically';
import type * as z from 'zod';
import { messageOf, SetupError } from '../core/setup-error.ts';

/** Finds out before the exam, when nothing is lost by it, that its results could not be kept. */
export function assertWritable(option: string, path: string, kind: 'file' | 'folder'): void {
  let existing = resolve(path);
  while (!existsSync(existing)) existing = dirname(existing);
  const mustBeFile = kind === 'file' && (existing === resolve(path) || /[\\/]$/.test(path));
  try {
    if (statSync(existing).isDirectory() === mustBeFile) {
      throw new Error(mustBeFile ? 'it is a folder' : `${existing} is a file`);
    }
    accessSync(mustBeFile ? dirname(existing) : existing, constants.W_OK);
  } catch (error) {
    throw new SetupError(
      `${option} ${path} cannot be written: ${messageOf(error)}.`,
      `Name a ${kind} that you can write to.`,
    );
  }
}

/** A reader sees the old file or the new one, never a part. */
export function writeWhole(path: string, content: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { timeout: 1000 });
  } catch (error) {
    throw new SetupError(
      `${path} could not be written: ${messageOf(error)}`,
      'Check the free space and the permissions.',
    );
  }
}

export function writeJson(path: string, value: unknown): void {
  writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}

interface JsonFile<Schema> {
  /** Such as "calibration record". */
  what: string;
  hint: string;
  schema: Schema;
  decode(bytes: Buffer): string;
}

export function readJson<Schema extends z.ZodType>(
  path: string,
  { what, hint, schema, decode }: JsonFile<Schema>,
): z.output<Schema> {
  if (!existsSync(path)) throw new SetupError(`The ${what} ${path} does not exist.`, hint);
  let json: unknown;
  try {
    json = JSON.parse(decode(readFileSync(path)));
  } catch (error) {
    throw new SetupError(`The ${what} ${path} cannot be read as JSON: ${messageOf(error)}`, hint);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.slice(0, 3).map(({ path: keys }) => keys.join('.') || 'the top level');
  throw new SetupError(`${path} is not a version 1 ${what} (missing or wrong: ${fields.join(', ')}).`, hint);
}
