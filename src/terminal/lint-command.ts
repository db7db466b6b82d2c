import { barsOf } from '../core/bars.ts';
import { lintPairs } from '../core/lint.ts';
import { optionsSchema, parseValues } from '../core/options.ts';
import { loadPairs } from '../fixtures/load.ts';
import { loadContract } from '../judges/contract.ts';
import { renderLint } from '../report/lint.ts';
import { print } from './output.ts';

export async function runLint(files: string[], flags: object): Promise<number> {
  const options = parseValues(optionsSchema, flags);
  const { contract, maxRecordLength } = await loadContract(options);
  const patterns = [...files, ...(options.fixtures ?? [])];
  const set = await loadPairs(patterns.length > 0 ? patterns : undefined, maxRecordLength);
  const lint = lintPairs(set, barsOf(contract, options));
  print(renderLint(lint));
  return lint.findings.length > 0 ? 1 : 0;
}
