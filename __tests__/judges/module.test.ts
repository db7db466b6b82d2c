import { expect, test } from '@jest/globals';
import { MODULE_ARGS, moduleExam, unansweredIn } from '../support/module-exam.ts';
import { makePairs } from '../support/pairs.ts';
import { survivors, waitFor } from '../support/processes.ts';
import { workspace } from '../support/workspace.ts';

const LOG_PID = "fs.appendFileSync('pids', process.pid + '\\n');";
const PAUSE = 'await new Promise((resolve) => setTimeout(resolve, 20));';
const pidsOf = (exam) => exam.read('pids').trim().split('\n');

test.each([
  ['never settles', 'await new Promise(() => {});', 'timeout'],
  ['spins in a loop', 'for (;;);', 'timeout'],
  ['blocks in execSync', "cp.execSync('echo $$ >> pids; exec sleep 600');", 'timeout'],
  ['calls process.exit(0)', 'process.exit(0);', 'provider_error'],
  [
    'exits with a child of its own',
    "fs.appendFileSync('pids', cp.spawn('sleep', ['600'], { detached: true }).pid + '\\n'); process.exit(0);",
    'provider_error',
  ],
  ['is killed', "process.kill(process.pid, 'SIGKILL'); await new Promise(() => {});", 'provider_error'],
  ['rejects unhandled', "Promise.reject(new Error('stray')); await new Promise(() => {});", 'provider_error'],
  ['throws from a timer', "await new Promise(() => setTimeout(() => { throw new Error('late'); }));", 'provider_error'],
  ['throws null', 'throw null;', 'provider_error'],
  ['returns a non-string', 'return { verdict: truth };', 'malformed'],
  ['returns 50 MB', "return 'x'.repeat(50e6);", 'malformed'],
  ['floods stdout for ever', "for (;;) { console.log('x'.repeat(9999)); await new Promise(setImmediate); }", 'timeout'],
  ['leaves a timer running', 'setInterval(() => {}, 1000);', undefined],
  [
    'leaves a process running',
    "fs.appendFileSync('pids', cp.spawn('sleep', ['600'], { stdio: 'inherit' }).pid + '\\n');",
    undefined,
  ],
  ['exits after it has answered', 'setTimeout(() => process.exit(1), 5);', undefined],
])('a judge that %s costs only that pair, and leaves no process', async (_, fault, status) => {
  const exam = moduleExam(`${LOG_PID} ${PAUSE} if (word === 'echo' && n === 3) { ${fault} }`);
  const { code, report, stdout, stderr } = await exam.sit('--timeout 3 --retries 0');
  expect(unansweredIn(report)).toEqual(status ? { 'dup-paraphrase-3': status } : {});
  expect(code).toBe(0);
  expect(stdout.length + stderr.length).toBeLessThan(200_000);
  expect(await survivors(pidsOf(exam))).toEqual([]);
});

test('a judge that is synchronous by nature loses no pair to its own queue', async () => {
  const exam = moduleExam("cp.execSync('sleep 0.6');", { 'dup-paraphrase': 12, 'near-miss': 12 });
  const { report } = await exam.sit('--timeout 4 --retries 0 --concurrency 12');
  expect(unansweredIn(report)).toEqual({});
});

test.each([
  ['hangs', 'await new Promise(() => {});'],
  ['spins', 'for (;;);'],
  ['throws', "throw new Error('judge HTTP 500');"],
  ['exits', 'process.exit(1);'],
])('a judge that %s from the start ends the exam after its first calls', async (_, fault) => {
  const { report, calls } = await moduleExam(fault, { 'dup-paraphrase': 300, 'near-miss': 300 }).sit('--timeout 1');
  expect(report).toMatchObject({ verdict: 'inconclusive', diagnosis: 'transport' });
  expect(calls.length).toBeLessThan(30);
});

test.each(['SIGINT', 'SIGTERM'])('%s reports what was collected, with no certificate', async (signal) => {
  // Only an ungated pair is left, so the answers in hand would pass.
  const exam = moduleExam(`${LOG_PID} if (word === 'twin') await new Promise(() => {});`, {
    'dup-exact': 1,
    'dup-paraphrase': 20,
    'near-miss': 20,
  });
  const running = exam.cli(`${MODULE_ARGS} --report-dir out`);
  await waitFor(() => exam.calls().filter((user) => user.includes('twin')).length > 1);
  running.child.kill(signal);
  const { code, stdout } = await running;
  expect(code).toBe(1);
  expect(stdout).toContain('interrupted');
  expect(exam.json('out/report.json')).toMatchObject({ verdict: 'inconclusive', evidence: { ok: 40, missing: 1 } });
  expect(exam.exists('gnl-judge-cert.json')).toBe(false);
  expect(await survivors(pidsOf(exam))).toEqual([]);
});

test('a spinning judge ends when the exam is killed outright', async () => {
  const exam = moduleExam(`${LOG_PID} for (;;);`);
  const running = exam.cli(MODULE_ARGS);
  await waitFor(() => exam.exists('pids') && exam.read('pids'));
  running.child.kill('SIGKILL');
  await running;
  expect(await survivors(pidsOf(exam))).toEqual([]);
});

test("the judge gets JUDGE_MODEL and its own variables, and none of the runner's", async () => {
  const exam = moduleExam("fs.writeFileSync('env.json', JSON.stringify(process.env));");
  const hidden = {
    'INPUT_GITHUB-TOKEN': 'a',
    ACTIONS_RUNTIME_TOKEN: 'b',
    GITHUB_OUTPUT: 'c',
    GITHUB_ENV: 'd',
    GITHUB_STEP_SUMMARY: 'e',
  };
  await exam.sit('--concurrency 1', { ...hidden, MY_KEY: 'mine', JUDGE_MODEL: 'stale' });
  expect(exam.json('env.json')).toMatchObject({ MY_KEY: 'mine', JUDGE_MODEL: 'm' });
  expect(Object.keys(exam.json('env.json')).filter((name) => name in hidden)).toEqual([]);
});

const ANSWER = "async ({ user }) => (user.includes('echo') ? 'SAME' : 'DIFFERENT')";
test.each([
  ['judge.mjs', `export const complete = ${ANSWER};`],
  ['judge.cjs', `module.exports = ${ANSWER};`],
  ['judge.js', `Object.defineProperty(exports, '__esModule', { value: true }); exports.default = ${ANSWER};`],
  ['a b#1/judge.cjs', `module.exports = { complete: ${ANSWER} };`],
])('loads %s', async (name, source) => {
  const space = workspace({ [name]: source, 'pairs.json': makePairs() });
  expect((await space.exam(['--judge', name, '--model', 'm', '--fixtures', 'pairs.json'])).code).toBe(0);
});

test('loads TypeScript where Node strips types, and says so where it does not', async () => {
  const space = workspace({
    'judge.ts': `const judge: unknown = ${ANSWER}; export default judge;`,
    'pairs.json': makePairs(),
  });
  const result = await space.exam('--judge judge.ts --model m --fixtures pairs.json');
  expect(result).toMatchObject(
    process.features.typescript ? { code: 0 } : { code: 2, stderr: expect.stringContaining('strips types') },
  );
});

test('secrets reach no output or file, even where the text is cut', async () => {
  const env = {
    MY_API_KEY: 'hunter2hunter2',
    ODD_NAME: 'plain-but-private',
    DB_PASSWORD: 'first line 123\nsecond line 456',
  };
  const exam =
    moduleExam(`const all = [process.env.MY_API_KEY, process.env.ODD_NAME, process.env.DB_PASSWORD, 'sk-proj-abcdefghij0123456789'].join(' ');
    console.log(all); console.error('x'.repeat(490) + all);
    if (n % 3 === 0) throw new Error('x'.repeat(470 + n) + all);
    return n % 3 === 1 ? all : 'x'.repeat(470 + n) + all;`);
  const { stdout, stderr } = await exam.sit('--api-key-env ODD_NAME --retries 0', env);
  const everything = [
    stdout,
    stderr,
    ...['report.json', 'report.md', 'report.html', 'junit.xml'].map((name) => exam.read(`out/${name}`)),
  ].join();
  expect(stderr).toContain('judge> [redacted] [redacted]');
  expect(everything).not.toMatch(/hunte|plain-b|first li|second li|abcdef/);
});

test('what a judge prints or replies cannot become a workflow command or a terminal escape', async () => {
  const exam = moduleExam(
    "const text = '\\n::error::a\\r::warning::b ##[error]c \\x1b[2J'; console.log(text); return text;",
  );
  const { stdout, stderr } = await exam.sit();
  expect(stderr).toContain('error::a');
  expect(stdout + stderr).not.toMatch(/^\s*::|##\[/m);
  expect(stdout + stderr).not.toContain('\x1b');
});
