import { barsOf } from '../core/bars.ts';
import type { Options } from '../core/options.ts';
import type { Bars } from '../core/report.ts';
import type { Redact } from '../core/secrets.ts';
import { DEFAULT_TIMEOUT_SECONDS, type LoadedContract, loadContract } from '../judges/contract.ts';

/** GNL waits this long for a judge, unless its `timeoutMs` is raised. */
export const GNL_DEADLINE_SECONDS = 8;

/** All that is known of an exam before its pairs are read, which is enough to start the judge. */
export interface Terms extends LoadedContract {
  options: Options;
  model: string;
  bars: Bars;
  timeoutMs: number;
  redact: Redact;
}

export async function settleTerms(options: Options, redact: Redact): Promise<Terms> {
  const loaded = await loadContract(options);
  const timeout = options.timeout ?? (loaded.source === 'gnl' ? GNL_DEADLINE_SECONDS : DEFAULT_TIMEOUT_SECONDS);
  // The fake judge's results must not pass for those of a model that the workflow also names.
  const model = options.adapter === 'fake' ? 'fake' : (options.model ?? '');
  return {
    ...loaded,
    options,
    model,
    bars: barsOf(loaded.contract, options),
    timeoutMs: Math.ceil(timeout * 1000),
    redact,
  };
}
