import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { requireIsolation } from './loopback.mjs';

/** Runs act with its jobs on this machine. Resolves to its exit code, its log, and each job's summary and outputs. */
export async function runAct(args, { cwd, env, onLine }) {
  requireIsolation();
  const offline = ['-P', 'ubuntu-latest=-self-hosted', '--no-cache-server', '--container-daemon-socket', '-'];
  const act = spawn('act', [...args, ...offline, '--json'], { cwd, env: { ...env, ACT_DISABLE_VERSION_CHECK: '1' } });
  const result = { log: '', summaries: {}, outputs: {} };
  for (const input of [act.stdout, act.stderr]) {
    createInterface({ input }).on('line', (line) => {
      const { msg = line, jobID, command, content, name, arg } = line.startsWith('{') ? JSON.parse(line) : {};
      if (command === 'summary') result.summaries[jobID] = (result.summaries[jobID] ?? '') + content;
      if (command === 'set-output') result.outputs[jobID] = { ...result.outputs[jobID], [name]: arg };
      result.log += `${msg.trimEnd()}\n`;
      onLine?.(msg.trimEnd());
    });
  }
  const [code] = await once(act, 'close');
  return { code, ...result };
}
