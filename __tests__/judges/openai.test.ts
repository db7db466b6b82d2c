import { expect, test } from '@jest/globals';
import { unansweredIn } from '../support/module-exam.ts';
import { openAiExam, refusal } from '../support/provider.ts';
import { completion, serve } from '../support/server.ts';
import { workspace } from '../support/workspace.ts';

const KEYED = { args: ['--api-key-env', 'K'], env: { K: 'the-secret-key' } };
const isOdd = ({ user }) => user.includes('echo 3 ');

test('it sends a plain request with no key unless one is named, and reports what it saw', async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 2 };
  const { code, report, requests } = await openAiExam(
    ({ truth }) => completion(truth, { model: 'm-2027-01-01', usage }),
    {
      env: { OPENAI_API_KEY: 'not-named' },
    },
  );
  expect(code).toBe(0);
  expect(requests[0].headers.authorization).toBeUndefined();
  expect(requests[0].body).toEqual({
    model: 'm',
    messages: [
      { role: 'system', content: expect.any(String) },
      { role: 'user', content: expect.any(String) },
    ],
    temperature: 0,
    max_tokens: 1024,
  });
  expect(report.observed).toEqual({
    servedModels: ['m-2027-01-01'],
    tokens: { prompt: 4000, completion: 80 },
    request: { temperature: 0, max_tokens: 1024 },
    cutOff: 0,
  });
  expect(report.notes).toEqual([]);
});

test('a server that names another model is pointed out', async () => {
  const { report } = await openAiExam(({ truth }) => completion(truth, { model: 'large-mini-2027-01-01' }), {
    args: ['--model', 'large'],
  });
  expect(report.notes).toEqual([{ text: expect.stringContaining('another name'), quote: 'large-mini-2027-01-01' }]);
});

test.each([
  ['/v1/', '/v1/chat/completions', 'authorization'],
  ['/v1/chat/completions', '/v1/chat/completions', 'authorization'],
  ['', '/chat/completions', 'authorization'],
  ['/openai/deployments/d?api-version=1', '/openai/deployments/d/chat/completions?api-version=1', 'api-key'],
])('the endpoint path "%s" is called as %s', async (path, called, header) => {
  const { requests } = await openAiExam(undefined, { path, ...KEYED });
  expect(requests[0].url).toBe(called);
  expect(
    Object.keys(requests[0].headers).filter((name) => requests[0].headers[name].includes('the-secret-key')),
  ).toEqual([header]);
});

test("`request` wins over our fields, null leaves one out, and the user's cap is never raised", async () => {
  const request = '{"max_completion_tokens": 5, "temperature": null, "reasoning_effort": "none"}';
  const { requests, report } = await openAiExam(() => completion('', { finish: 'length' }), {
    args: ['--request', request],
  });
  expect(Object.keys(requests[0].body)).toEqual(['model', 'messages', 'max_completion_tokens', 'reasoning_effort']);
  expect(requests).toHaveLength(40);
  expect(report).toMatchObject({ diagnosis: 'format', obstacle: { remedy: expect.stringContaining('max_tokens') } });
});

test.each([
  ['an empty reply', completion('', { finish: 'length' })],
  ['an unclosed thought', completion(`<think>${'hmm '.repeat(500)}`, { finish: 'length' })],
  ['a 400', refusal(400, 'Could not finish the message because max_tokens or model output limit was reached.')],
])('it raises the cap when reasoning used it up, shown by %s', async (_, starved) => {
  const { code, report } = await openAiExam(({ body }) => (body.max_tokens < 4000 ? starved : undefined));
  expect(code).toBe(0);
  expect(report.observed.request.max_tokens).toBe(4096);
  expect(report.observed.cutOff).toBeGreaterThan(0);
});

test('a model that rambles to the cap is not given a larger one', async () => {
  const { report, requests } = await openAiExam(() => completion('and so on '.repeat(400), { finish: 'length' }));
  expect(report.diagnosis).toBe('format');
  expect(requests).toHaveLength(40);
});

test.each([
  refusal(413, { code: 'rate_limit_exceeded', message: 'Request too large for model on tokens per minute (TPM)' }),
  refusal(429, 'Request too large for gpt-4o on tokens per min (TPM): Limit 500'),
  refusal(402, 'This request requires more credits, or fewer max_tokens. You can only afford 300.'),
  refusal(400, "'max_tokens' or 'max_completion_tokens' is too large: 1024."),
])('it lowers a cap that is too large ($status)', async (reply) => {
  const { code, report } = await openAiExam(({ body }) => (body.max_tokens <= 300 ? undefined : reply));
  expect({ code, ...report.observed.request }).toMatchObject({ code: 0, max_tokens: 256 });
});

const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'DIFFERENT' }] };
test.each([
  [
    'array content',
    completion([thinking, { type: 'text', text: 'SA' }, { type: 'text', text: 'ME' }]),
    'ok',
    undefined,
  ],
  ['blank lines first', { body: `\n\n\n${JSON.stringify(completion('SAME').body)}` }, 'ok', undefined],
  ['reasoning beside the content', completion('SAME', { message: { reasoning: 'DIFFERENT' } }), 'ok', undefined],
  ['a full stop', completion('SAME.'), 'malformed', undefined],
  ['null content', completion(null), 'malformed', undefined],
  ['a refusal', completion(null, { message: { refusal: 'I cannot help' } }), 'malformed', 'refused'],
  ['a filter', completion(null, { finish: 'content_filter' }), 'malformed', 'filtered'],
  [
    'the answer in reasoning_content',
    completion(null, { message: { reasoning_content: 'SAME' } }),
    'malformed',
    'misplaced',
  ],
  ['a thought with no opening tag', completion('Let me see.</think>SAME'), 'malformed', 'thinks-aloud'],
  ['an oversized body', completion('x'.repeat(2e6)), 'malformed', 'too-large'],
  ['an error inside a 200', { body: { error: { code: 502, message: 'upstream' } } }, 'provider_error', 'server'],
  ['an error beside an empty choice', completion(null, { error: { code: 502 } }), 'provider_error', 'server'],
  ['null choices', { body: { choices: null } }, 'provider_error', 'server'],
  ['finish_reason error', completion('', { finish: 'error' }), 'provider_error', 'server'],
  ['a web page', { body: '<html>Welcome</html>' }, 'provider_error', 'server'],
  [
    "Azure's prompt filter",
    refusal(400, { code: 'content_filter', message: 'filtered' }),
    'provider_error',
    'rejected',
  ],
  ["OpenRouter's moderation", refusal(403, 'Your input was flagged'), 'provider_error', 'rejected'],
])('%s concerns that pair alone', async (_, reply, status, cause) => {
  const { code, report } = await openAiExam((request) => (isOdd(request) ? reply : undefined), {
    args: ['--retries', '0'],
  });
  const [answer] = report.pairs[2].answers;
  expect([code, answer.status, answer.cause]).toEqual([0, status, cause]);
  expect(report.evidence.ok).toBe(status === 'ok' ? 40 : 39);
});

test('a model that thinks aloud gets the setting that cures it', async () => {
  const { report } = await openAiExam(({ truth }) => completion(`<think>well</think>${truth}`));
  expect(report).toMatchObject({
    diagnosis: 'format',
    obstacle: { remedy: expect.stringContaining('reasoning_effort') },
  });
});

test('one deadline covers the body, and a reset is retried', async () => {
  const { report } = await openAiExam(
    (request, response) => {
      if (request.index === 0) response.destroy();
      else if (isOdd(request)) response.write('\n');
      else return undefined;
      return 'handled';
    },
    { args: ['--timeout', '2', '--retries', '1'] },
  );
  expect(unansweredIn(report)).toEqual({ 'dup-paraphrase-3': 'timeout' });
});

const gemini = (status, message, details) => ({ status, body: [{ error: { code: status, message, details } }] });
test.each([
  [
    'a dead key',
    refusal(401, 'Incorrect API key provided: sk-proj-************************wxyz'),
    'Incorrect API key',
    /api-key-env/,
  ],
  [
    "Gemini's bad key",
    gemini(400, 'API key not valid', [{ reason: 'API_KEY_INVALID' }]),
    'API key not valid',
    /api-key-env/,
  ],
  ['no credit', refusal(429, { type: 'insufficient_quota', message: 'Check your plan' }), 'Check your plan', /credit/],
  ["Anthropic's no credit", refusal(400, 'Your credit balance is too low'), 'credit balance', /credit/],
  ["DeepSeek's no credit", refusal(402, 'Insufficient Balance'), 'Insufficient Balance', /credit/],
  ['an unknown model', refusal(404, 'The model m does not exist'), 'does not exist', /`model`/],
  ['a retired service', refusal(410, 'Temporarily unavailable'), 'Temporarily', /endpoint/],
  [
    "OpenRouter's daily cap",
    { body: { error: { code: 429, message: 'Rate limit exceeded: free-models-per-day' } } },
    'per-day',
    /quota/,
  ],
  [
    "Gemini's daily cap",
    gemini(429, 'You exceeded your quota', [{ quotaId: 'RequestsPerDay' }, { retryDelay: '36s' }]),
    'exceeded',
    /quota/,
  ],
  ['a wait of an hour', refusal(429, 'Slow down', { 'retry-after': '3600' }), 'Slow down', /later/],
])('%s ends the exam within 8 requests, in the words of the provider', async (_, reply, words, remedy) => {
  const { code, report, requests, stdout } = await openAiExam(() => reply);
  expect({ code, ...report }).toMatchObject({ code: 1, verdict: 'inconclusive', diagnosis: 'transport' });
  expect(report.obstacle).toMatchObject({
    quote: expect.stringContaining(words),
    remedy: expect.stringMatching(remedy),
  });
  expect(requests.length).toBeLessThanOrEqual(8);
  expect(stdout).not.toContain('wxyz');
});

test.each([
  ['a rate limit', refusal(429, { code: 'rate_limit_exceeded' }, { 'retry-after-ms': '50' })],
  [
    "Gemini's per-minute quota",
    gemini(429, 'You exceeded your quota, check your billing', [{ quotaId: 'PerMinute' }, { retryDelay: '0.05s' }]),
  ],
  ["OpenRouter's reserved credit", refusal(402, { metadata: { reason: 'in_flight_budget_exhausted' } })],
  ['a 429 inside a 200', { body: { error: { code: 429 } } }],
  ['a 529', refusal(529, 'Overloaded')],
  ['a 498', refusal(498, 'Flex tier capacity exceeded')],
  ['a full queue', refusal(503, 'server busy, please try again')],
  ['no resources', completion('', { finish: 'insufficient_system_resource' })],
])('%s is waited out without using up a retry', async (_, reply) => {
  const { report } = await openAiExam(({ index }) => (index === 10 ? reply : undefined), { args: ['--retries', '0'] });
  expect(report).toMatchObject({ evidence: { ok: 40 }, calls: { rateLimited: 1, retries: 0 } });
});

test('a redirect is not followed', async () => {
  const elsewhere = await serve(() => completion('SAME'));
  const { report } = await openAiExam(() => ({ status: 307, headers: { location: elsewhere.url }, body: '' }), KEYED);
  expect(report.obstacle.quote).toContain('redirect');
  expect(elsewhere.requests).toEqual([]);
});

test('a proxy is never used for loopback', async () => {
  const proxy = await serve(() => completion('SAME'));
  const { code } = await openAiExam(undefined, {
    ...KEYED,
    env: { ...KEYED.env, HTTP_PROXY: proxy.url, ALL_PROXY: proxy.url },
  });
  expect([code, proxy.requests]).toEqual([0, []]);
});

test('an HTTPS endpoint is tunnelled through the proxy, which never sees the key', async () => {
  const proxy = await serve(() => undefined);
  const tunnels = [];
  proxy.server.on('connect', ({ url, headers }, socket) => {
    tunnels.push(JSON.stringify([url, headers]));
    socket.on('error', () => {}).end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
  });
  const args = '--adapter openai --endpoint https://provider.invalid/v1 --model m --api-key-env K';
  const { report } = await workspace().exam(args, { ...KEYED.env, HTTPS_PROXY: proxy.url });
  expect(report.obstacle.remedy).toContain('proxy');
  expect(tunnels[0]).toContain('provider.invalid:443');
  expect(tunnels.join()).not.toContain('the-secret-key');
});

test('a server that is not there is a matter of transport', async () => {
  const { url, server } = await serve(() => undefined);
  server.close();
  const { report } = await workspace().exam(`--adapter openai --endpoint ${url} --model m`);
  expect(report).toMatchObject({
    diagnosis: 'transport',
    obstacle: { quote: expect.stringContaining('ECONNREFUSED') },
  });
});

const TOO_LONG = refusal(400, "This model's maximum context length is 2048 tokens: 1024 in the completion.");
test.each([
  ['a pair that is too long', ({ user }, _first) => user.includes('echo 3 ') && TOO_LONG],
  ['a first pair that is too long', ({ user }, first) => user === first && TOO_LONG],
  [
    'a refusal that echoes the request',
    (request) => isOdd(request) && refusal(400, { message: 'filtered', request: request.body }),
  ],
])('%s changes no setting for the others', async (_, refuse) => {
  let first = '';
  const { report } = await openAiExam(
    (request) => {
      first ||= request.user;
      return refuse(request, first) || undefined;
    },
    { args: ['--concurrency', '1'] },
  );
  expect([report.evidence.ok, report.observed.request]).toEqual([39, { temperature: 0, max_tokens: 1024 }]);
});
