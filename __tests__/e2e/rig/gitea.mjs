import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, requireIsolation } from './loopback.mjs';

/** Gitea does not run as root. */
const NOBODY = 65534;

const configuration = (home, port) => `WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${home}/gitea.db
[security]
INSTALL_LOCK = true
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

/** A real Gitea with one user, `acme`. */
export async function startGitea() {
  requireIsolation();
  const home = mkdtempSync(join(tmpdir(), 'judge-exam-gitea-'));
  const port = await freePort();
  const config = join(home, 'app.ini');
  writeFileSync(config, configuration(home, port));
  for (const path of [home, config]) chownSync(path, NOBODY, NOBODY);
  const options = { cwd: home, uid: NOBODY, gid: NOBODY, env: { PATH: process.env.PATH, HOME: home, USER: 'nobody' } };
  const gitea = (words) => execFileSync('gitea', ['--config', config, ...words.split(' ')], options).toString();

  gitea('migrate');
  const password = randomBytes(12).toString('hex');
  gitea(`admin user create --username acme --email acme@example.com --password ${password}`);
  const token = gitea('admin user generate-access-token --username acme --scopes all --raw').trim().slice(-40);
  const server = spawn('gitea', ['--config', config, 'web'], { ...options, stdio: ['ignore', 'ignore', 'inherit'] });
  const ended = once(server, 'exit');
  const url = `http://127.0.0.1:${port}`;

  async function api(path, body) {
    const response = await fetch(`${url}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `token ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`Gitea answered ${response.status} to ${path}: ${await response.text()}`);
    return response.json();
  }

  async function eventually(path, body) {
    for (let tries = 600; ; tries--) {
      try {
        return await api(path, body);
      } catch (error) {
        if (tries === 0 || server.exitCode !== null) throw error;
        await sleep(100);
      }
    }
  }

  async function stop() {
    server.kill('SIGKILL');
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  await eventually('/version');
  return { url, token, api, eventually, stop };
}
