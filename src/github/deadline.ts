/** Gives up on `work` after `limitMs`, or `graceMs` after the run is cancelled. The process's exit ends what is left. */
export type Within = <Result>(work: Promise<Result>, limitMs: number, graceMs: number) => Promise<Result>;

export function createDeadlines(cancelled: AbortSignal): Within {
  // One moment for all deadlines, so that waits which follow each other do not add up after a cancellation.
  const cancelledAt = new Promise<number>((resolve) => {
    cancelled.addEventListener('abort', () => resolve(performance.now()));
  });
  return (work, limitMs, graceMs) =>
    new Promise((resolve, reject) => {
      const expire = (afterMs: number, reason: string) => {
        const timer = setTimeout(() => reject(new Error(reason)), Math.max(0, afterMs));
        const clear = () => clearTimeout(timer);
        work.then(clear, clear);
      };
      expire(limitMs, `no answer in ${Math.round(limitMs / 1000)} s`);
      cancelledAt.then((at) => expire(at + graceMs - performance.now(), 'the run was cancelled'));
      work.then(resolve, reject);
    });
}
