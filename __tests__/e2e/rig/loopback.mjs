import { once } from 'node:events';
import { createServer } from 'node:net';
import { networkInterfaces } from 'node:os';

export function requireIsolation() {
  if (Object.keys(networkInterfaces()).join() !== 'lo') {
    throw new Error('act and Gitea run only where there is nothing but loopback: use `npm run test:e2e`.');
  }
}

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}
