import type { Ticket } from './ticket.ts';

/** A timer fires a little late; sends may catch up by this much. */
const SLACK_MS = 1;
const LONGEST_HOLD_MS = 8000;
/** A probe that costs one call is worth making once in so many. */
export const PROBE_SPACING = 20;
/** How far below the rate that broke the pace settles. */
const KNEE = 0.9;

/** From a refusal until a send goes through again. */
interface Spell {
  since: number;
  /** The rate that broke. */
  high: number;
  refusals: number;
  /** Calls that were already on their way when the first was refused, and were refused too. */
  overshoot: number;
  /** How long a refusal takes to come back. */
  echoMs: number;
  askedMs: number;
}

/** Finds a rate limit and spaces the sends to stay just under it. Rates are sends per millisecond. */
export class Pace {
  /** No send before this time. */
  readyAt = 0;
  private rate = Number.POSITIVE_INFINITY;
  private curve = { from: 0, high: 0, quick: 1, slow: 1 };
  private accepted = 0;
  private spell: Spell | undefined;
  /** The send that ended the last spell, unless it is refused too. */
  private probe: { serial: number; spell: Spell; before: Mark } | undefined;
  private opened: Mark | undefined;
  private firstRefusal: Mark | undefined;
  private lastSpellMs = 0;

  constructor(private readonly timeoutMs: number) {}

  get active(): boolean {
    return this.firstRefusal !== undefined;
  }

  sent(serial: number, now: number, leastGapMs: number): void {
    const here = { at: now, accepted: this.accepted };
    this.opened ??= here;
    const { spell } = this;
    if (spell) {
      this.probe = { serial, spell, before: this.opened };
      this.plan(spell, this.rateSince(this.opened, now), now);
      this.lastSpellMs = now - spell.since;
      this.opened = here;
      this.spell = undefined;
    }
    if (this.active) this.rate = this.rateAfter(this.accepted - this.opened.accepted);
    this.accepted++;
    const gapMs = Math.max(1 / this.rate, leastGapMs, (spell?.echoMs ?? 0) * 1.25);
    this.readyAt = Math.max(this.readyAt, now - SLACK_MS) + gapMs;
  }

  /** Any refusal, whatever it shows. */
  refused(serial: number): void {
    this.accepted--;
    if (this.opened && this.probe && serial < this.probe.serial) this.opened.accepted--;
    if (this.spell && serial !== this.probe?.serial) this.spell.overshoot++;
  }

  /** A refusal that shows a rate limit. `fastest` is the rate that the calls in flight could reach unpaced. */
  broke({ serial, at }: Ticket, now: number, askedMs: number, fastest: number): void {
    const echoMs = now - at;
    const again = this.probe?.serial === serial ? this.probe : undefined;
    const high = Math.min(this.rate, fastest);
    const spell = again?.spell ?? { since: now, high, refusals: 0, overshoot: 0, echoMs, askedMs };
    if (again) this.opened = again.before;
    spell.refusals++;
    this.spell = spell;
    this.firstRefusal ??= { at: now, accepted: this.accepted };
    // Unless told, wait in step with how long this spell has lasted, or else with how long the last one did.
    const dryMs = now - spell.since;
    const guessMs = again ? Math.max(50, Math.min(dryMs, 1000), dryMs / 2) : this.lastSpellMs * 0.6;
    const holdMs = askedMs > 0 ? 0 : Math.min(guessMs, again ? LONGEST_HOLD_MS : guessMs, this.timeoutMs);
    this.holdUntil(now + Math.max(holdMs, echoMs));
  }

  holdUntil(time: number): void {
    this.readyAt = Math.max(this.readyAt, time);
  }

  /** The limit lies between `low`, which got through, and the rate that broke. Probes are spaced by their cost. */
  private plan(spell: Spell, low: number, now: number): void {
    const { refusals, overshoot, askedMs } = spell;
    const high = Math.min(spell.high, low * Math.max(1.5, 16 / overshoot));
    const sustained = this.firstRefusal ? this.rateSince(this.firstRefusal, now) : 0;
    const from = Math.max(Math.min(KNEE * high, Math.sqrt(low * high)), Math.min(high, sustained), 1 / this.timeoutMs);
    const quick = PROBE_SPACING * Math.min(refusals + overshoot, 4);
    this.curve = { from, high: Math.max(from, high), quick, slow: quick + 8 * askedMs * from };
  }

  /** Climbs quickly to the knee, slowly to the rate that broke, and then ever faster. */
  private rateAfter(sends: number): number {
    const { from, high, quick, slow } = this.curve;
    const recovery = Math.max(1, (KNEE * high) / from) ** Math.min(1, sends / quick);
    return from * recovery * KNEE ** -((sends / slow) ** 2);
  }

  private rateSince(mark: Mark, now: number): number {
    return Math.max(1, this.accepted - mark.accepted) / Math.max(1, now - mark.at);
  }
}

interface Mark {
  at: number;
  accepted: number;
}
