import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';

export async function waitFor(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 1200) throw new Error(`still not true: ${condition}`);
    await delay(50);
  }
}

/** Those of `pids` that still run once a kill has had time to land. A zombie has ended. */
export async function survivors(pids) {
  const running = () =>
    [...new Set(pids)].filter((pid) =>
      /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim()),
    );
  for (let tries = 0; tries < 40 && running().length > 0; tries++) await delay(50);
  return running();
}
