import { classify } from './classifier.ts';
import { factsOfResponse } from './error-facts.ts';
import { createHttpClient } from './http-client.ts';
import type { Judge, JudgeSettings } from './judge.ts';
import type { Remote } from './remote.ts';
import { readReply, writeRequest } from './wire.ts';

/** Posts the command adapter's request, and reads the same reply. */
export async function openHttpJudge({ url, key }: Remote, { model, timeoutMs }: JudgeSettings): Promise<Judge> {
  const client = await createHttpClient(url, key ? { authorization: `Bearer ${key}` } : {}, timeoutMs);
  return {
    async ask(question) {
      const exchange = await client.post(writeRequest(question, model));
      if (exchange.kind !== 'response') return exchange;
      const replied = exchange.status < 300 && exchange.body.trim() !== '';
      const result = replied ? readReply(exchange.body) : classify(factsOfResponse(exchange));
      return { ...result, latencyMs: exchange.latencyMs };
    },
    close: client.close,
  };
}
