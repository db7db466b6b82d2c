// A model of a provider. It uses only setTimeout and performance.now(), so the bench runs it in real time and the
// scheduler's tests run it in simulated time.

/** A repeatable stream of numbers above 0 and below 1 (Lehmer's generator). */
function seededRandom(seed) {
  let state = 1 + ((seed * 2_654_435_761) % 2_147_483_646);
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Each limiter takes the time of a request, and returns 0 to admit it or the milliseconds until it would. */
const LIMITERS = {
  bucket({ perSecond, burst = perSecond, countsRefusals }) {
    const size = Math.max(1, burst);
    let [tokens, last] = [size, 0];
    return (now) => {
      tokens = Math.min(size, tokens + ((now - last) * perSecond) / 1000);
      last = now;
      const admitted = tokens >= 1 - 1e-9;
      if (admitted || countsRefusals) tokens = Math.max(0, tokens - 1);
      return admitted ? 0 : ((1 - tokens) * 1000) / perSecond;
    };
  },
  fixed({ perSecond, windowMs = 1000 }, random) {
    const phase = random() * windowMs;
    let [endsAt, used] = [0, 0];
    return (now) => {
      if (now >= endsAt) [endsAt, used] = [now + windowMs - ((now + phase) % windowMs), 0];
      return ++used <= (perSecond * windowMs) / 1000 ? 0 : endsAt - now;
    };
  },
  sliding({ perSecond, windowMs = 1000, countsRefusals }) {
    const quota = Math.round((perSecond * windowMs) / 1000);
    const log = [];
    const waitAt = (now) => Math.max(0, (log.at(-quota) ?? -windowMs) + windowMs - now);
    return (now) => {
      const admitted = waitAt(now) === 0;
      if (admitted || countsRefusals) log.push(now);
      return admitted ? 0 : waitAt(now);
    };
  },
};

const HINTS = { none: () => undefined, seconds: (ms) => Math.ceil(ms / 1000) * 1000, exact: Math.ceil };

/**
 * `request(respond)` calls `respond({ status, waitMs })` when the provider answers, which a hung call never does.
 * Like a real local server, it goes on working on a call whose client has left.
 */
export function providerModel(spec) {
  const { medianMs = 200, sigma = 0.5, cap = Infinity, slots = Infinity, rate, seed = 1 } = spec;
  const { hint = 'none', refusalMs = 0, capStatus = 429, hangs = 0, errors = 0, overloads = 0 } = spec;
  const random = seededRandom(seed);
  const limiter = rate && LIMITERS[rate.kind](rate, random);
  const stats = { requests: 0, served: 0, serviceMs: 0 };
  const startedAt = performance.now();
  const waiting = [];
  let busy = 0;

  const after = (ms, action) => (ms > 0 ? setTimeout(action, ms) : action());
  function serve(respond) {
    const normal = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    const serviceMs = Math.round(medianMs * Math.exp(sigma * normal));
    busy++;
    after(serviceMs, () => {
      busy--;
      stats.served++;
      stats.serviceMs += serviceMs;
      if (waiting.length > 0) serve(waiting.shift());
      respond({ status: 200 });
    });
  }
  function request(respond) {
    stats.requests++;
    const refuse = (status, waitMs) =>
      after(refusalMs, () => respond({ status, waitMs: waitMs && HINTS[hint](waitMs) }));
    const luck = random();
    if (luck < errors) return refuse(503);
    if (luck < errors + overloads) return refuse(529);
    if (busy >= cap) return refuse(capStatus, Math.max(1, medianMs / cap));
    const waitMs = limiter?.(performance.now() - startedAt);
    if (waitMs > 0) return refuse(429, waitMs);
    if (luck > 1 - hangs) return;
    if (busy < slots) serve(respond);
    else waiting.push(respond);
  }
  return { request, stats };
}

/** The least time that `pairs` calls can take at the provider's sustained limit, with at most `inFlight` at once. */
export function floorMs({ cap = Infinity, slots = Infinity, rate }, stats, pairs, inFlight = 64) {
  const serviceMs = (stats.serviceMs / stats.served) * pairs;
  const upFront = rate?.kind === 'bucket' ? (rate.burst ?? rate.perSecond) : 0;
  return Math.max(serviceMs / Math.min(cap, slots, inFlight), rate ? ((pairs - upFront) * 1000) / rate.perSecond : 0);
}
