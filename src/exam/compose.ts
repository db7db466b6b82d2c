import { assessCalibration, authorityOf } from '../core/calibration.ts';
import type { CalibrationRecord } from '../core/calibration-record.ts';
import { digest } from '../core/digest.ts';
import { isReply } from '../core/evidence.ts';
import { explainCoverage, explainLoss } from '../core/obstacle.ts';
import { type Options, optionName, optionsSchema, PRIVATE_OPTIONS } from '../core/options.ts';
import { isGated } from '../core/pair.ts';
import type { Answer, Report } from '../core/report.ts';
import { measureStability } from '../core/stability.ts';
import { percentile } from '../core/statistics.ts';
import { type Decision, decide } from '../core/verdict.ts';
import { notesOn } from './notes.ts';
import type { Plan } from './plan.ts';
import type { Sat } from './sitting.ts';
import { GNL_DEADLINE_SECONDS } from './terms.ts';

/** They say where results go or how the workflow reacts, and do not change the exam. */
const LEFT_OUT_OF_RERUN = ['out', 'reportDir', 'cacheDir', 'spotCheck', 'shard', 'baseline', 'ifUnavailable'];

/** The report of a sitting, without its baseline and its certificate. */
export function composeReport(sat: Sat, record: CalibrationRecord | undefined, startedAt: number): Report {
  const { plan, pairs, cache } = sat;
  const { options, bars } = plan;
  const answers = pairs.flatMap((pair) => pair.answers);
  const decision = decide(pairs, options.runs, bars, sat.ending?.reason === 'interrupted');
  const evidence = { ok: 0, malformed: 0, timeout: 0, provider_error: 0, missing: 0 };
  for (const { status } of answers) evidence[status]++;

  const report: Report = {
    v: 1,
    ...conclude(sat, decision),
    informational: options.adapter === 'fake',
    model: plan.model,
    adapter: options.adapter,
    fingerprint: plan.fingerprint,
    contract: plan.source,
    promptVersion: promptVersionOf(plan, answers),
    fixtureSetId: plan.setId,
    bars,
    paraphraseRecall: decision.paraphraseRecall,
    nearMissFp: decision.nearMissFp,
    labels: decision.labels,
    pairs,
    setAside: plan.setAside,
    runs: options.runs,
    ...(decision.runsBegun > 1 && { stability: measureStability(pairs, decision.runsBegun) }),
    evidence,
    calls: sat.calls,
    latencyMs: latencyOf(answers),
    timeoutMs: plan.timeoutMs,
    runtimeDeadlineMs: plan.source === 'gnl' ? GNL_DEADLINE_SECONDS * 1000 : null,
    observed: sat.observed,
    ...(cache && { cache: { reused: cache.reused, spotChecked: cache.spotChecked, dropped: cache.dropped } }),
    ...(options.shard && { shard: { ...options.shard, answered: answers.filter(isReply).length } }),
    calibration: { state: 'uncalibrated' },
    authority: 'informational',
    certificate: null,
    certificatePath: null,
    notes: [],
    rerun: rerunOf(options),
    startedAt,
    durationMs: Date.now() - startedAt,
  };
  report.calibration = assessCalibration(report, record, options.gating);
  report.authority = authorityOf(report, options.gating);
  report.notes = notesOn(report, sat);
  return report;
}

function conclude(
  sat: Sat,
  { verdict, diagnosis, shortfalls }: Decision,
): Pick<Report, 'verdict' | 'diagnosis' | 'obstacle'> {
  const { plan, planned, ending, skipped } = sat;
  if (skipped) {
    const obstacle = {
      text: 'The judge is not available here.',
      quote: plan.redact(skipped.message),
      remedy: skipped.hint,
    };
    return { verdict: 'skipped', diagnosis: null, obstacle };
  }
  const explain = (kind: 'transport' | 'format') => {
    const gated = planned.flatMap(({ label, answer }) => (isGated(label) ? answer : []));
    return explainLoss(kind, gated, ending, { adapter: plan.options.adapter, contract: plan.source });
  };
  const thin = diagnosis === 'coverage' ? explainCoverage(shortfalls, plan.bars) : null;
  if (plan.options.shard) return { verdict: null, diagnosis: null, obstacle: ending ? explain('transport') : thin };
  return {
    verdict,
    diagnosis,
    obstacle: diagnosis === 'transport' || diagnosis === 'format' ? explain(diagnosis) : thin,
  };
}

/** A rubric or a threshold asks something that the contract does not, and the version must say so. */
function promptVersionOf({ contract, options, fingerprint }: Plan, answers: Answer[]): string {
  const scored = answers.some(({ score }) => score !== undefined);
  if (!options.rubric && !scored) return contract.JUDGE_PROMPT_VERSION;
  return `custom-${digest(`${fingerprint.prompt} ${scored && options.threshold}`, 8)}`;
}

function latencyOf(answers: Answer[]): Report['latencyMs'] {
  const sorted = Float64Array.from(answers.flatMap(({ latencyMs }) => latencyMs ?? [])).sort();
  if (sorted.length === 0) return null;
  return {
    p50: percentile(sorted, 0.5),
    p95: percentile(sorted, 0.95),
    p99: percentile(sorted, 0.99),
    max: percentile(sorted, 1),
  };
}

function rerunOf(options: Options): string[] {
  const defaults: Record<string, unknown> = optionsSchema.parse({});
  return Object.entries(options).flatMap(([key, value]) => {
    if (value === defaults[key] || LEFT_OUT_OF_RERUN.includes(key)) return [];
    const flag = `--${optionName(key)}`;
    return value === true
      ? [flag]
      : [flag, PRIVATE_OPTIONS.includes(key) ? optionName(key).toUpperCase() : String(value)];
  });
}
