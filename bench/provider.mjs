// A modelled provider behind HTTP, in its own process so that its work is not charged to the client's event loop.
import { createServer } from 'node:http';
import { providerModel } from './provider-model.mjs';

const { request, stats } = providerModel(JSON.parse(process.argv[2]));
const completion = {
  model: 'm',
  choices: [{ index: 0, message: { role: 'assistant', content: 'SAME' }, finish_reason: 'stop' }],
};

const server = createServer((incoming, response) => {
  const reply = incoming.url.endsWith('/chat/completions') ? completion : { text: 'SAME' };
  const respond = ({ status, waitMs }) => {
    const hint = waitMs ? { 'retry-after': waitMs / 1000 } : {};
    response.writeHead(status, { 'content-type': 'application/json', ...hint });
    response.end(JSON.stringify(status === 200 ? reply : { error: { message: `HTTP ${status}` } }));
  };
  incoming.resume().on('end', () => request(respond));
});
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}/v1`));
process.on('message', () => process.send(stats));
process.on('disconnect', () => process.exit());
