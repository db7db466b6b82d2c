// Exams against providers with limits that the client is not told.
import { floorMs } from './provider-model.mjs';
import { CLI, fromRoot, measure, pairFile, showMemory, showTime, tablePrinter, withProvider } from './rig.mjs';

const perSecond = (kind) => ({ kind, perSecond: 50 });

/**
 * Latency is lognormal (median 200 ms, sigma 0.5) unless `provider` says otherwise. A fixed 4 in flight is timed on a
 * provider with no fault and no limit, or on the scenario's own when `ownBaseline` is set.
 */
const SCENARIOS = [
  { name: 'no limit', provider: {} },
  { name: 'no limit, 200 in flight', provider: {}, concurrency: 200 },
  { name: '429 above 16', provider: { cap: 16 } },
  { name: '429 above 16, Retry-After', provider: { cap: 16, hint: 'seconds' } },
  { name: '50 a second', provider: { rate: perSecond('bucket') } },
  { name: '50 a second, sliding, Retry-After', provider: { rate: perSecond('sliding'), hint: 'seconds' } },
  { name: '2 slots and a queue', provider: { slots: 2 }, timeout: 5, ownBaseline: true },
  { name: '1% hang', provider: { hangs: 0.01 } },
  { name: '10% answer 503', provider: { errors: 0.1 } },
  { name: 'no latency, 6,000 pairs', provider: { medianMs: 0 }, pairs: 6000, ownBaseline: true },
];

const JUDGES = {
  openai: (url) => ['--adapter', 'openai', '--endpoint', url],
  module: () => ['--judge', fromRoot('bench/judges/fetching.mjs')],
};

function runOurs(judge, { provider, pairs = 600, timeout = 90, concurrency = 'auto' }) {
  return withProvider(provider, async (url) => {
    const options = ['--model', 'm', '--fixtures', pairFile(pairs), '--timeout', timeout, '--concurrency', concurrency];
    const command = [process.execPath, CLI, ...JUDGES[judge](url), ...options.map(String)];
    const result = await measure(command, { env: { BENCH_URL: url } });
    if (result.code > 1) throw new Error(result.stderr);
    return result;
  });
}

async function runPeer(command, { provider, pairs = 600, timeout = 90, concurrency = '' }) {
  const env = { BENCH_PAIRS: pairFile(pairs), BENCH_TIMEOUT: timeout, BENCH_CONCURRENCY: concurrency };
  const result = await withProvider(provider, (url) =>
    measure([command], { env: { ...env, BENCH_URL: url }, shell: true }),
  );
  if (result.stats.requests === 0) throw new Error(`The peer sent no request.\n${result.stderr}`);
  return result;
}

export async function benchLimits({ wanted, peer, baseline, seed }) {
  const print = tablePrinter([
    'Provider: client',
    'Time',
    '÷ floor',
    'Fixed 4 ÷',
    'Extra calls',
    'Lost pairs',
    'Memory',
  ]);
  const fixedFourMs = new Map();
  for (const { name, ownBaseline, ...given } of SCENARIOS) {
    const scenario = { ...given, provider: { ...given.provider, seed } };
    const { pairs = 600, provider, concurrency } = scenario;
    const fixedFour = { ...scenario, provider: ownBaseline ? provider : { seed }, concurrency: 4 };
    const key = ownBaseline ? name : 'healthy';
    for (const client of [...Object.keys(JUDGES), ...(peer ? ['peer'] : [])]) {
      if (!wanted(`${name}: ${client}`)) continue;
      if (baseline && !fixedFourMs.has(key)) fixedFourMs.set(key, (await runOurs('openai', fixedFour)).ms);
      const { ms, megabytes, stats } = await (client === 'peer' ? runPeer(peer, scenario) : runOurs(client, scenario));
      const floor = floorMs(provider, stats, pairs, concurrency);
      print([
        `${name}: ${client}`,
        showTime(ms),
        floor > 0 ? (ms / floor).toFixed(2) : '-',
        baseline ? (fixedFourMs.get(key) / ms).toFixed(2) : '-',
        `${((stats.requests / pairs - 1) * 100).toFixed(1)}%`,
        pairs - stats.answered,
        showMemory(megabytes),
      ]);
    }
  }
}
