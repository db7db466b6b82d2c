import { makePairs, truthOf } from './pairs.ts';
import { completion, serve } from './server.ts';
import { workspace } from './workspace.ts';

/** A provider that is always right unless `respond` returns something. It sees the request, `user` and `truth`. */
export function provider(respond = (_request, _response) => undefined) {
  return serve(async (request, response) => {
    const user = request.body.messages.at(-1).content;
    const truth = truthOf(user);
    const reply = await respond({ ...request, user, truth }, response);
    return reply === 'handled' ? undefined : (reply ?? completion(truth));
  });
}

/** Sits 40 pairs through the openai adapter against such a provider. */
export async function openAiExam(respond?, { path = '/v1', args = [], env = {} } = {}) {
  const { url, requests } = await provider(respond);
  const usual = ['--adapter', 'openai', '--endpoint', url + path, '--model', 'm', '--fixtures', 'pairs.json'];
  return { ...(await workspace({ 'pairs.json': makePairs() }).exam([...usual, ...args], env)), requests };
}

export function refusal(status, error, headers = {}) {
  return { status, headers, body: { error: typeof error === 'string' ? { message: error } : error } };
}
