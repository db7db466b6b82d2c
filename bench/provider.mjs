// A modelled provider behind HTTP, in its own process so that its work is not charged to the client's event loop.
import { createServer } from 'node:http';
import { providerModel } from './provider-model.mjs';

const { request, stats } = providerModel(JSON.parse(process.argv[2]));
const completion = {
  model: 'm',
  choices: [{ index: 0, message: { role: 'assistant', content: 'SAME' }, finish_reason: 'stop' }],
};

/** The distinct questions whose answer reached a client that was still listening. */
const answered = new Set();

const server = createServer((incoming, response) => {
  let question = '';
  const reply = incoming.url.endsWith('/chat/completions') ? completion : { text: 'SAME' };
  const respond = ({ status, waitMs }) => {
    if (status === 200 && !response.destroyed) answered.add(question);
    const hint = waitMs ? { 'retry-after': waitMs / 1000 } : {};
    response.writeHead(status, { 'content-type': 'application/json', ...hint });
    response.end(JSON.stringify(status === 200 ? reply : { error: { message: `HTTP ${status}` } }));
  };
  incoming.on('data', (chunk) => {
    question += chunk;
  });
  incoming.on('end', () => request(respond));
});
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}/v1`));
process.on('message', () => process.send({ ...stats, answered: answered.size }));
process.on('disconnect', () => process.exit());
