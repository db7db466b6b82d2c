import { expect, test } from '@jest/globals';
import { unansweredIn } from '../support/module-exam.ts';
import { makePairs } from '../support/pairs.ts';
import { survivors } from '../support/processes.ts';
import { serve } from '../support/server.ts';
import { workspace } from '../support/workspace.ts';

const FEW = makePairs({ 'dup-paraphrase': 5, 'near-miss': 5 });

function commandExam(body, pairs = FEW) {
  const space = workspace({
    'pairs.json': pairs,
    'my judge.cjs': `const fs = require('node:fs'), cp = require('node:child_process');
      const request = JSON.parse(fs.readFileSync(0, 'utf8'));
      const same = request.input.startsWith('echo'), odd = request.input === 'echo 3 left';
      const say = (reply) => console.log(typeof reply === 'string' ? reply : JSON.stringify(reply));
      (() => { ${body}; say(same ? 'SAME' : 'DIFFERENT'); })();`,
  });
  const sit = (more = [], command = 'node "my judge.cjs"') =>
    space.exam(['--adapter', 'command', '--command', command, '--model', 'm', '--fixtures', 'pairs.json', ...more]);
  return { ...space, sit };
}

test("a command gets EvalGlass's request, the model and its words with no shell", async () => {
  const exam = commandExam(
    "if (odd) fs.writeFileSync('seen.json', JSON.stringify([request, process.argv.slice(2), process.env.JUDGE_MODEL]))",
  );
  const { certificate } = await exam.sit([], JSON.stringify(['node', 'my judge.cjs', '$HOME; echo *']));
  expect(certificate.judgePromptVersion).toBe('builtin-1');
  const [request, ...rest] = exam.json('seen.json');
  expect(rest).toEqual([['$HOME; echo *'], 'm']);
  expect(request).toEqual({
    example_id: expect.stringMatching(/^[\da-f]+$/),
    metric: 'same_entity',
    input: 'echo 3 left',
    output: 'echo 3 right',
    reference: null,
    rubric: request.system,
    model: 'm',
    system: expect.stringContaining('UNSURE'),
    user: 'tool: createOrder\nrecord 1: echo 3 left\nrecord 2: echo 3 right',
  });
});

test('scores are cut at the threshold, which becomes part of the prompt version', async () => {
  const exam = commandExam("return say(same ? { score: 0.5, rationale: 'alike' } : { value: 0.2 })");
  const [usual, lower, higher] = [
    await exam.sit(),
    await exam.sit(['--threshold', '0.3']),
    await exam.sit(['--threshold', '0.6']),
  ];
  expect(usual.certificate.judgePromptVersion).toMatch(/^custom-[\da-f]{8}$/);
  expect(lower.certificate.judgePromptVersion).not.toBe(usual.certificate.judgePromptVersion);
  expect(higher.report.verdict).toBe('failed');
});

test.each([
  ['answers in a text field', "return say({ text: 'same' })", undefined],
  ['writes to stderr', "console.error('x'.repeat(300000))", undefined],
  [
    'leaves a process holding its pipes',
    "const c = cp.spawn('sleep', ['600'], { stdio: 'inherit' }); fs.writeFileSync('pids', String(c.pid)); c.unref()",
    undefined,
  ],
  ['gives a score out of range', 'return say({ score: 1.5 })', 'malformed'],
  ['gives a score that is not finite', 'return say(\'{"score": NaN}\')', 'malformed'],
  ['gives a score as a string', "return say({ score: '0.9' })", 'malformed'],
  ['gives no score', "return say({ rationale: 'hmm' })", 'malformed'],
  ['prints too much', "for (;;) try { fs.writeSync(1, 'x'.repeat(65536)); } catch {}", 'malformed'],
  ['prints an error and exits 0', 'return say({ error: { code: 503 } })', 'provider_error'],
  ['answers and exits 3', 'process.exitCode = 3', 'provider_error'],
  [
    'hangs with children',
    "const c = [false, true].map((detached) => cp.spawn('sleep', ['600'], { detached }).pid); return fs.writeFileSync('pids', c.join(' '))",
    'timeout',
  ],
])('a command that %s', async (_, fault, status) => {
  const exam = commandExam(`if (odd) { ${fault} }`);
  const { report } = await exam.sit(['--timeout', '4', '--retries', '0', '--concurrency', '2']);
  expect(unansweredIn(report)).toEqual(status ? { 'dup-paraphrase-3': status } : {});
  expect(await survivors(exam.exists('pids') ? exam.read('pids').split(' ') : [])).toEqual([]);
});

test('a command may exit without reading a request that fills the pipe', async () => {
  const exam = commandExam('');
  exam.write('rubric.md', 'Judge well. '.repeat(20_000));
  const { report } = await exam.sit(['--rubric', 'rubric.md'], 'echo SAME');
  expect(report).toMatchObject({ verdict: 'failed', evidence: { ok: 10 } });
});

test("a command's stderr is classified, and its last words are quoted", async () => {
  const { report } = await commandExam(
    "console.error('GET HTTP/1.1 404 Not Found'); throw new Error('judge HTTP 401: bad key')",
  ).sit();
  expect(report.obstacle).toMatchObject({
    quote: expect.stringContaining('judge HTTP 401: bad key'),
    remedy: expect.stringContaining('key'),
  });
  expect(report.calls.total).toBeLessThanOrEqual(8);
});

test('the http adapter posts the same request, and tells a gateway from the judge', async () => {
  const replies = {
    'echo 1 left': { body: { score: 0.9 } },
    'echo 2 left': { body: '"SAME"' },
    'echo 3 left': { body: '<!DOCTYPE html><p>Sign in to the network</p>' },
    'echo 4 left': { body: { error: 'the model fell over' } },
    'echo 5 left': { body: 'Same, I think' },
  };
  const { url, requests } = await serve(({ body }) => replies[body.input] ?? { body: { text: 'DIFFERENT' } });
  const args = `--adapter http --endpoint ${url}/judge?x=1 --model m --api-key-env K --fixtures pairs.json --retries 0`;
  const { report } = await workspace({ 'pairs.json': FEW }).exam(args, { K: 'the-key\n' });
  expect(unansweredIn(report)).toEqual({
    'dup-paraphrase-3': 'provider_error',
    'dup-paraphrase-4': 'provider_error',
    'dup-paraphrase-5': 'malformed',
  });
  expect(requests[0]).toMatchObject({
    method: 'POST',
    url: '/judge?x=1',
    headers: { authorization: 'Bearer the-key' },
    body: { metric: 'same_entity', model: 'm' },
  });
});

test('the fake judge exits 0 and earns nothing, even on pairs that it gets right', async () => {
  const pairs = FEW.map((pair, index) => ({
    ...pair,
    a: `Desk ${index} cm`,
    b: `desk ${pair.label === 'near-miss' ? 99 : index} CM.`,
  }));
  const space = workspace({ 'pairs.json': pairs });
  expect(await space.exam('--adapter fake --fixtures pairs.json --model real-model --gating')).toMatchObject({
    code: 0,
    certificate: undefined,
    report: { verdict: 'passed', informational: true, model: 'fake', authority: 'informational' },
  });
  const shipped = await space.exam('--adapter fake');
  expect(shipped).toMatchObject({ code: 0, report: { verdict: 'failed', evidence: { ok: 600 } } });
});
