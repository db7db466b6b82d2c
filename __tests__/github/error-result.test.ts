import { expect, test } from '@jest/globals';
import { micromark } from 'micromark';
import { makePairs } from '../support/pairs.ts';
import { setUp, TOKEN, toLines } from './support/runner.ts';

test('problems in a pair file are annotations, and replace a green comment', async () => {
  const pairs = makePairs().map((pair, index) => (index === 4 ? { ...pair, label: '```<b>@all' } : pair));
  const { github, run } = await setUp({ files: { 'broken.jsonl': toLines(pairs) } });
  await run();
  const { code, errors, outputs, summary } = await run({ fixtures: 'broken.jsonl', comment: 'on-failure' });
  expect(code).toBe(2);
  expect(errors).toContainEqual(expect.objectContaining({ file: 'broken.jsonl', line: '5' }));
  expect(outputs).toMatchObject({ passed: 'false', verdict: '', certificate: '', 'certificate-path': '' });
  expect(github.comments).toHaveLength(1);
  for (const page of [summary, github.comments[0].body]) {
    expect(page).toContain('could not run');
    expect(micromark(page, { allowDangerousHtml: true })).toMatch(/<pre>[^/]*broken\.jsonl:5.*&lt;b&gt;@all.*<\/pre>/s);
  }
  expect(github.uploads.size).toBe(0);
});

test('many problems stay within the limits', async () => {
  const pairs = makePairs({ 'near-miss': 3000 }).map((pair) => ({ ...pair, label: '語'.repeat(500) }));
  const { github, run } = await setUp({ files: { 'pairs.jsonl': toLines(pairs) } });
  expect((await run()).errors).toHaveLength(10);
  expect(github.comments).toHaveLength(1);
});

test.each([
  [{ fixture: 'x.csv' }, '"fixture" is not an input; did you mean "fixtures"?'],
  [{ api_key_env: 'KEY' }, 'did you mean "api-key-env"?'],
  [{ 'upload-artifact': 'yes' }, 'upload-artifact must be true or false'],
  [{ 'minimum-recall': '0.9' }, '"minimum-recall" is not an input'],
  [{ 'retention-days': TOKEN }, 'retention-days must be a whole number from 1 to 400, not "[redacted]"'],
  [{ timeout: 'soon' }, 'timeout must be a number of seconds'],
  [{ 'working-directory': 'nowhere' }, 'working-directory cannot be entered'],
])('%j is a set-up error', async (inputs, message) => {
  const { github, run } = await setUp();
  const { code, errors, summary, outputs } = await run(inputs);
  expect({ code, passed: outputs.passed }).toEqual({ code: 2, passed: 'false' });
  for (const text of [errors[0].message, summary, github.comments[0].body]) expect(text).toContain(message);
});

test('a `comment` that cannot be read is a set-up error that posts nothing', async () => {
  const { github, run } = await setUp();
  const { code, summary } = await run({ comment: 'nevr' });
  expect([code, github.comments]).toEqual([2, []]);
  expect(summary).toContain('comment must be one of always, on-failure, never');
});

test("a job's own INPUT_ variable is a warning", async () => {
  const { run } = await setUp();
  const { code, warnings } = await run({ node_version: '24' });
  expect(code).toBe(0);
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('"node_version" is not an input')]);
});
