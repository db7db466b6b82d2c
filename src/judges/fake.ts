import { looksTheSame } from '../core/string-rule.ts';
import { type Judge, startClock } from './judge.ts';

/** A string rule in a judge's place: it needs no key or network, and shows what a model has to beat. */
export const fakeJudge: Judge = {
  async ask({ a, b }) {
    const stamp = startClock();
    return stamp({ kind: 'reply', text: looksTheSame(a, b) ? 'SAME' : 'DIFFERENT' } as const);
  },
};
