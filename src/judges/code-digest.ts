import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest } from '../core/digest.ts';

/** A larger file, such as a model's weights, counts by its size. */
const LARGEST_READ = 16 * 1024 * 1024;
const JS_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\n]+)['"`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.+)/gm;

/**
 * A digest of those `candidates` that are files, and of the local files that they import. Neither the folder's
 * place nor line endings count, so that every checkout of one commit gives the same digest.
 */
export function digestCode(candidates: string[]): string {
  const files = new Set(candidates.flatMap((candidate) => realFile(resolve(candidate))));
  const digests: string[] = [];
  for (const file of files) {
    const { size } = statSync(file);
    const content = size > LARGEST_READ ? String(size) : readFileSync(file, 'latin1').replaceAll('\r\n', '\n');
    digests.push(digest(content));
    for (const imported of importsOf(file, Buffer.from(content, 'latin1').toString())) files.add(imported);
  }
  return digest(digests.join());
}

function importsOf(file: string, source: string): string[] {
  if (/^\.[cm]?[jt]sx?$/.test(extname(file))) {
    return [...source.matchAll(JS_IMPORT)].flatMap(([, specifier = '']) => resolveJs(file, specifier));
  }
  if (extname(file) !== '.py') return [];
  return [...source.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', names = '']) =>
    [from, ...(names.match(/[\w.]+/g) ?? []).map((name) => `${from}.${name}`)].flatMap((module) => {
      const base = join(dirname(file), ...module.split('.'));
      return [`${base}.py`, join(base, '__init__.py')].flatMap(realFile);
    }),
  );
}

/** Installed packages are left out; a workspace package, which is linked from elsewhere, is local. */
function resolveJs(importer: string, specifier: string): string[] {
  try {
    const target = createRequire(importer).resolve(
      specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier,
    );
    const installed = !specifier.startsWith('.') && /[\\/]node_modules[\\/]/.test(target);
    return isAbsolute(target) && !installed ? realFile(target) : [];
  } catch {
    // Text that only looks like an import, or a package that is not for require().
    return [];
  }
}

function realFile(path: string): string[] {
  try {
    return statSync(path).isFile() ? [realpathSync(path)] : [];
  } catch {
    // Most of a command's words are not paths.
    return [];
  }
}
