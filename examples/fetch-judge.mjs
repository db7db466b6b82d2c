// A judge for any OpenAI-compatible server, with plain fetch. Use the same function in production.
const baseUrl = process.env.OPENAI_BASE_URL ?? 'https://api.openai.com/v1';

export default async function complete({ system, user }) {
  const key = process.env.OPENAI_API_KEY;
  if (!key) throw new Error('OPENAI_API_KEY is not set');
  const response = await fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${key}` },
    body: JSON.stringify({
      // The exam sets JUDGE_MODEL to its `model` option, so the certificate names the model that was called.
      model: process.env.JUDGE_MODEL,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
    }),
  });
  if (!response.ok) {
    // The status, the body and the headers tell the exam whether to wait, retry or stop.
    const error = new Error(`judge HTTP ${response.status}: ${await response.text()}`);
    throw Object.assign(error, { headers: response.headers });
  }
  const { choices } = await response.json();
  return choices[0].message.content;
}
