import type { Failure, Outcome, Question } from '../core/outcome.ts';
import type { Observations } from '../core/report.ts';
import type { Redact } from '../core/secrets.ts';

export const LARGEST_REPLY = 1024 * 1024;

/** An adapter. It returns raw replies or typed failures, and never scores or sees a label. */
export interface Judge {
  /** Rejects with a SetupError if the judge cannot be started. */
  ready?: Promise<void>;
  /** Never rejects, and ends each call that it makes within the timeout. */
  ask(question: Question): Promise<Outcome>;
  observe?(): Observations;
  /** Ends whatever is still in flight or running. It may be called again. */
  close?(): void;
}

export interface JudgeSettings {
  model: string;
  timeoutMs: number;
  redact: Redact;
  onLog?: (line: string) => void;
}

export function timedOut(timeoutMs: number): Failure {
  return { kind: 'failure', cause: 'timeout', action: 'retry', message: `no reply within ${timeoutMs / 1000} s` };
}

/** Starts a clock, and returns what stamps a result with the time since. */
export function startClock(): <Result extends object>(result: Result) => Result & { latencyMs: number } {
  const started = performance.now();
  return (result) => Object.assign(result, { latencyMs: performance.now() - started });
}
