import { classify } from './classifier.ts';
import { factsOfResponse, type HttpResponse, parseJson } from './error-facts.ts';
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
      const result = isJudgesReply(exchange) ? readReply(exchange.body) : classify(factsOfResponse(exchange));
      return { ...result, latencyMs: exchange.latencyMs };
    },
    close: client.close,
  };
}

/** A gateway's page, or an error inside a 200, is not the model's reply. */
function isJudgesReply({ status, body }: HttpResponse): boolean {
  return status < 300 && !/^\s*<(!doctype|html)/i.test(body) && !(body.includes('"error"') && parseJson(body)?.error);
}
