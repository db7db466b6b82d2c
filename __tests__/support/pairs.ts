const WORDS = { 'dup-exact': 'twin', 'dup-paraphrase': 'echo', 'near-miss': 'decoy', unrelated: 'stranger' };

/**
 * Pairs whose records tell a test judge the truth: `twin` and `echo` are the same, `decoy` and `stranger` are not.
 * The third near-miss has the id `near-miss-3` and the records `decoy 3 left` and `decoy 3 right`.
 */
export function makePairs(counts = { 'dup-paraphrase': 20, 'near-miss': 20 }) {
  return Object.entries(counts).flatMap(([label, count]) =>
    Array.from({ length: count }, (_, index) => ({
      id: `${label}-${index + 1}`,
      toolName: 'createOrder',
      a: `${WORDS[label]} ${index + 1} left`,
      b: `${WORDS[label]} ${index + 1} right`,
      label,
    })),
  );
}

/** The right reply to a prompt about one of `makePairs`' pairs. */
export function truthOf(user) {
  return /\b(twin|echo) \d/.test(user) ? 'SAME' : 'DIFFERENT';
}

/**
 * The source of a judge module that is always right, unless `body` returns or throws first.
 * `body` sees `system`, `user`, `word` (such as "decoy"), `n` (such as 3), `truth`, `lie`, `fs` and `cp`.
 */
export function judgeSource(body = '') {
  return `import fs from 'node:fs';
import cp from 'node:child_process';
export default async function ({ system, user }) {
  const [, word, digits] = /(twin|echo|decoy|stranger) (\\d+)/.exec(user) ?? [];
  const n = Number(digits);
  const [truth, lie] = word === 'twin' || word === 'echo' ? ['SAME', 'DIFFERENT'] : ['DIFFERENT', 'SAME'];
  ${body}
  return truth;
}
`;
}
