// Serves a judge module to the http adapter: node judge-server.mjs ./judge.mjs
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';

const { default: complete } = await import(pathToFileURL(process.argv[2]).href);

const server = createServer(async (request, response) => {
  if (request.method !== 'POST') return response.end('ready');
  try {
    const { model, system, user } = await json(request);
    // Call the model that the exam names, or the certificate would be for another.
    process.env.JUDGE_MODEL = model;
    response.end(JSON.stringify({ text: await complete({ system, user }) }));
  } catch (error) {
    // The provider's status tells the exam whether to wait, retry or stop.
    response.statusCode = Number(/HTTP ([45]\d\d)/.exec(error.message)?.[1] ?? 502);
    response.end(JSON.stringify({ error: { message: error.message } }));
  }
});
server.listen(process.env.PORT ?? 8787, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
