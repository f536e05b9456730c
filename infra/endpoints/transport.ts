import type { Readable } from 'node:stream';
import { Agent } from 'undici';
import { LIMITS } from '../../schemas/limits.js';

// Node's own agent gives up after 300 s, which a 256K prefill can pass. A stream's chunks are mostly framing.
const agent = new Agent({ connect: { timeout: 10_000 }, maxResponseSize: 64 * LIMITS.replyCharacters });

/** A success whose body stays a Node stream: as a web stream it would cost more than the rest of a call. */
export type OpenResponse = Response & { incoming: Readable };

/**
 * The `fetch` under the `openai` client. It sends the endpoint's own headers in place of the client's, which come
 * partly from OPENAI_* variables meant for another server, and it follows no redirect, which could carry a key away.
 */
export function transport(headers: Record<string, string>, idleMs: number): typeof fetch {
  const own = { 'content-type': 'application/json', 'user-agent': 'proctor-eval', ...headers };
  return async (address, init) => {
    const url = new URL(address);
    const response = await agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'POST',
      headers: own,
      body: init?.body as Buffer,
      signal: init?.signal,
      headersTimeout: idleMs,
      bodyTimeout: idleMs,
    });
    const head = { status: response.statusCode, headers: response.headers as Record<string, string> };
    return response.statusCode < 300
      ? Object.assign(new Response(null, head), { incoming: response.body })
      : new Response((await response.body.text()) || null, head);
  };
}
