import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Writes the declarations that the library's entry leads to, and no others: the rest name bundled packages. */
export function writeTypes(outDir) {
  const all = mkdtempSync(join(tmpdir(), 'judge-exam-types-'));
  try {
    const flags = [
      '--noEmit',
      'false',
      '--noCheck',
      '--declaration',
      '--emitDeclarationOnly',
      '--rootDir',
      'src',
      '--outDir',
      all,
    ];
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
    const reached = new Set(['index.d.ts']);
    for (const name of reached) {
      cpSync(join(all, name), join(outDir, name));
      for (const [, path] of readFileSync(join(all, name), 'utf8').matchAll(/from '(\.[^']+)\.ts'/g)) {
        reached.add(join(dirname(name), `${path}.d.ts`));
      }
    }
  } finally {
    rmSync(all, { recursive: true });
  }
}
