export default async function complete({ user }) {
  if (process.env.JUDGE_DOWN) throw new Error('judge HTTP 500');
  return user.includes('echo') ? 'SAME' : 'DIFFERENT';
}
