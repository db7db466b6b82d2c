import type { ContractSource } from './contract.ts';
import type { FailureCause, UnreadableCause } from './outcome.ts';
import type { Label, Opinion, Pair, SetAside } from './pair.ts';

export type Verdict = 'passed' | 'failed' | 'inconclusive' | 'skipped';
export type Diagnosis = 'judgement' | 'coverage' | 'transport' | 'format';
export type Status = 'ok' | 'malformed' | 'timeout' | 'provider_error' | 'missing';
export type Adapter = 'module' | 'command' | 'http' | 'openai' | 'fake';
export type CalibrationState = 'uncalibrated' | 'calibrated' | 'drifted' | 'retired';
export type Authority = 'informational' | 'can_gate' | 'blocked';

/** A sentence for readers. `text` is ours, with `backticks` around code; `quote` is foreign and must stay text. */
export interface Note {
  text: string;
  quote?: string;
}

/** The evidence for one pair in one run. */
export interface Answer {
  status: Status;
  verdict: Opinion | null;
  /** The reply or the error, redacted and then shortened. */
  text?: string;
  cause?: FailureCause | UnreadableCause;
  score?: number;
  latencyMs?: number;
  /** When a cached answer was given, in epoch milliseconds. */
  cachedAt?: number;
}

export interface PairResult extends Pair {
  /** False if any run misjudged it; otherwise null if any run left it unanswered. */
  correct: boolean | null;
  answers: Answer[];
  /** Against the baseline. */
  change?: 'newly-wrong' | 'fixed';
}

/** The share of a label's pairs that were answered "same". */
export interface Rate {
  count: number;
  total: number;
  /** 0 when `total` is 0. */
  rate: number;
  /** Exact (Clopper-Pearson), 95%. */
  interval: [low: number, high: number];
  unanswered: number;
  /** Against the bar: `open` when the unanswered pairs, or too few pairs, decide it. */
  bar: 'met' | 'missed' | 'open';
}

export interface Tally {
  total: number;
  same: number;
  different: number;
  unsure: number;
  unanswered: number;
}

export interface Bars {
  minRecall: number;
  maxFalseAlarms: number;
  minPairs: number;
  confidence: number | null;
}

/** Each part is a digest, except `model` and `adapter`. */
export interface Fingerprint {
  model: string;
  adapter: Adapter;
  prompt: string;
  parameters: string;
  code: string;
}

export interface RunRates {
  paraphraseRecall: number;
  nearMissFp: number;
}

export interface Stability {
  rates: RunRates[];
  /** Sample variance across runs. */
  variance: RunRates;
  /** Cohen's kappa, averaged over every two runs; null when no pair was answered twice. */
  kappa: number | null;
  /** Ids of the pairs that got different answers. */
  flipped: string[];
}

export interface CallCounts {
  /** Every call made, of any kind. */
  total: number;
  /** Pairs whose first call failed: production, with one attempt, would have had no answer. */
  firstAttemptFailures: number;
  retries: number;
  rateLimited: number;
  /** Slow calls that were asked again beside themselves. */
  stragglers: number;
  peakConcurrency: number;
}

/** What an adapter saw of the provider. */
export interface Observations {
  /** Model names in the replies (foreign text). Absent when the id was only declared. */
  servedModels?: string[];
  /** The request fields that were finally sent, without the messages. */
  request?: Record<string, unknown>;
  tokens?: { prompt: number; completion: number };
  /** Replies that our own token cap cut off, and that were asked for again. */
  cutOff?: number;
}

export interface BaselineComparison {
  /** A branch name or a file's path (foreign text). */
  source: string;
  url?: string;
  model: string;
  changed: ('model' | 'prompt' | 'pairs' | 'parameters' | 'code')[];
  /** Pairs that both exams hold and answered. */
  sharedPairs: number;
  /** Change in each rate over the shared pairs, as a fraction; null when none is shared. */
  delta: { paraphraseRecall: number | null; nearMissFp: number | null };
  newlyWrong: string[];
  fixed: string[];
  /** Exact two-sided McNemar test. */
  pValue: RunRates;
}

export interface Certificate {
  v: 1;
  fixtureSetId: string;
  judgeModelId: string;
  judgePromptVersion: string;
  paraphraseRecall: number;
  nearMissFp: number;
  paraphrasePairs: number;
  nearMissAnswered: number;
  nearMissPairs: number;
  passedAt: number;
}

export interface Report {
  v: 1;
  /** Null for a shard, which only fills the cache. */
  verdict: Verdict | null;
  diagnosis: Diagnosis | null;
  /**
   * Why there is no pass or fail: for an inconclusive or skipped exam, and for a shard that was cut short.
   * `text` is the cause and `quote` one real reply or error.
   */
  obstacle: (Note & { remedy: string }) | null;
  /** True for the fake judge: no certificate, exit 0. */
  informational: boolean;
  model: string;
  adapter: Adapter;
  fingerprint: Fingerprint;
  contract: ContractSource;
  promptVersion: string;
  fixtureSetId: string;
  bars: Bars;
  /** Each rate is its worst run's. */
  paraphraseRecall: Rate;
  nearMissFp: Rate;
  /** Each label's worst run. */
  labels: Record<Label, Tally>;
  pairs: PairResult[];
  setAside: SetAside;
  runs: number;
  /** When two runs or more were begun. */
  stability?: Stability;
  /** Answers by status, over all runs. */
  evidence: Record<Status, number>;
  calls: CallCounts;
  /** Of the calls that got a reply; null when none did. */
  latencyMs: { p50: number; p95: number; p99: number; max: number } | null;
  timeoutMs: number;
  /** How long the runtime waits for a judge by default, when the contract has such a limit. */
  runtimeDeadlineMs: number | null;
  observed: Observations;
  cache?: { reused: number; spotChecked: number; dropped: boolean };
  shard?: { index: number; count: number; answered: number };
  baseline?: BaselineComparison;
  /** `note` says why and what to do next. It is absent when neither `calibration` nor `gating` is set. */
  calibration: { state: CalibrationState; note?: Note };
  authority: Authority;
  certificate: Certificate | null;
  /** `out` as it was given, when this run wrote it. */
  certificatePath: string | null;
  /** Everything else that a reader must know: pairs set aside or not asked, the cache, a missing baseline. */
  notes: Note[];
  /** CLI arguments that sit the same exam, without an endpoint, a request or a command, which may hold secrets. */
  rerun: string[];
  startedAt: number;
  durationMs: number;
}
