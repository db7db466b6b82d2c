import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './workspace.ts';

export const readDoc = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The body rows of the first table under a heading, as cells with their code marks removed. */
export function tableUnder(path, heading) {
  const [table] = /(^\|.*\n)+/m.exec(readDoc(path).split(`\n## ${heading}\n`)[1]);
  const cellsOf = (row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replace(/^`([^`]*)`$/, '$1'));
  return table.trim().split('\n').slice(2).map(cellsOf);
}
