import { expect, test } from '@jest/globals';
import { refuse } from './support/github.ts';
import { setUp } from './support/runner.ts';

const quick = { 'upload-artifact': 'false', baseline: 'none' };

test.each(['github-actions[bot]', 'shop-app[bot]', 'a-person'])(
  "%s finds its comment on the third page, and leaves others' copies of it alone",
  async (login) => {
    const { github, run } = await setUp({ login });
    await run({ ...quick, model: 'bad' });
    const { body } = github.comments.pop();
    for (const author of ['someone', 'other-app[bot]']) github.addComment(body, author);
    github.addComment(`> ${body}`, login);
    while (github.comments.length < 230) github.addComment('Looks fine.', 'someone');
    const before = structuredClone(github.comments);
    const ours = github.addComment(body, login);

    const { outputs } = await run(quick);
    expect(ours.body).toContain('passed');
    expect(github.comments).toEqual([...before, ours]);
    expect(outputs['comment-url']).toBe(ours.html_url);
  },
);

test("a token that cannot say whose it is edits a bot's comment, not a person's", async () => {
  const { github, run } = await setUp({ intercept: ({ path }) => path === '/graphql' && refuse(404, 'Not Found') });
  await run({ ...quick, model: 'bad' });
  const { body } = github.comments.pop();
  for (const author of ['someone', github.login]) github.addComment(body, author);
  await run(quick);
  expect(github.comments.map((comment) => comment.body === body)).toEqual([true, false]);
});

test('on-failure starts no comment for a pass, but a pass replaces a red one', async () => {
  const { github, run } = await setUp();
  const inputs = { ...quick, comment: 'on-failure' };
  await run(inputs);
  expect(github.comments).toEqual([]);
  await run({ ...inputs, model: 'bad' });
  expect(github.comments[0].body).toContain('failed');
  await run(inputs);
  expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('passed')]);
});

test('an older run does not replace the comment of a newer one', async () => {
  const { github, run } = await setUp();
  await run({ ...quick, model: 'bad' }, { GITHUB_RUN_ID: '1000' });
  await run(quick, { GITHUB_RUN_ID: '999' });
  expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('failed')]);
});

test('workflows, jobs, legs and steps each have their own comment and artifact', async () => {
  const { github, repo, run } = await setUp();
  const env = { GITHUB_RUN_ID: '5' };
  repo.write('temp/empty', '');
  const results = await Promise.all([
    ...['org/model:free', 'org/model/free'].map((model) => run({ model, matrix: JSON.stringify({ model }) }, env)),
    run({}, { ...env, GITHUB_JOB: 'other' }),
    run(quick, { ...env, GITHUB_WORKFLOW: 'Nightly' }),
  ]);
  for (const id of ['one', 'two'])
    results.push(await run({}, { ...env, RUNNER_TEMP: repo.path('temp'), GITHUB_ACTION: id }));
  expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(github.comments).toHaveLength(6);
  expect(github.uploads.size).toBe(5);
});

test.each([
  ['comment: never', undefined, { comment: 'never' }, 0],
  ['a push', {}, {}, 0],
  ['a comment on an issue', { issue: { number: 7 } }, {}, 0],
  ['a comment on a pull request', { issue: { number: 7, pull_request: {} } }, {}, 1],
])('%s', async (_, event, inputs, count) => {
  const { github, run } = await setUp({ event });
  const { code, warnings, summary } = await run({ ...quick, ...inputs });
  expect({ code, warnings, comments: github.comments.length }).toEqual({ code: 0, warnings: [], comments: count });
  expect(summary).toContain('passed');
});
