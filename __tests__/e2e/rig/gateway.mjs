import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from './loopback.mjs';

/**
 * Stands where GitHub would. Comments go to Gitea and artifacts to act's server. Neither lists a repository's
 * artifacts across runs, so that alone is answered here, from `artifacts()`: the files that act has stored.
 */
export async function startGateway({ giteaUrl, actUrl, artifacts }) {
  const server = createServer((request, response) => {
    answer(request).then(
      ({ status = 200, headers = { 'content-type': 'application/json' }, body }) =>
        response.writeHead(status, headers).end(body),
      (error) => response.writeHead(502).end(String(error)),
    );
  });

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const body = await buffer(request);
    if (pathname.startsWith('/twirp/')) return relayToAct(request, JSON.parse(body));
    const [, repository, id] = /^\/repos\/(.+)\/actions\/artifacts(?:\/(\d+)\/zip)?$/.exec(pathname) ?? [];
    if (!repository) return relay(`${giteaUrl}/api/v1`, request, body);
    const stored = artifacts().filter((artifact) => artifact.repository === repository);
    if (id) return { headers: { 'content-type': 'application/zip' }, body: stored[id - 1].zip };
    const listed = stored.map(describe).filter(({ name }) => name === searchParams.get('name'));
    return { body: JSON.stringify({ total_count: listed.length, artifacts: listed.reverse() }) };
  }

  /** act does not know the client's `mime_type` field, and the Azure client drops an "=" that ends a signature. */
  async function relayToAct(request, { mime_type: _, ...fields }) {
    const reply = await relay(actUrl, request, JSON.stringify(fields));
    return { ...reply, body: reply.body.replace(/(?<=sig=[\w-]+)=/, '%3D') };
  }

  return { url: `http://127.0.0.1:${await listen(server)}`, stop: () => server.close().closeAllConnections() };
}

async function relay(base, { url, method, headers }, body) {
  const response = await fetch(base + url, {
    method,
    headers: { authorization: headers.authorization, 'content-type': 'application/json' },
    body: body.length > 0 ? body : undefined,
  });
  return { status: response.status, body: await response.text() };
}

function describe({ name, zip, runId, branch, createdAt }, index) {
  return {
    id: index + 1,
    name,
    size_in_bytes: zip.length,
    expired: false,
    created_at: createdAt,
    workflow_run: { id: runId, head_branch: branch, repository_id: 1, head_repository_id: 1 },
  };
}
