/** Two rules that stand in for models, so that CI can use the action with no key. */
export default async function judge({ user }) {
  const numbers = new Set(user.replace(/^record \d:/gm, '').match(/\d+/g));
  return process.env.JUDGE_MODEL === 'always-same' || numbers.size === 1 ? 'SAME' : 'DIFFERENT';
}
