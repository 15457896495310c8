import { hostname } from 'node:os';
import { getDefaultHighWaterMark, type Readable } from 'node:stream';
import { messageOf } from '@parapet/core';
import type { Dispatcher } from 'undici';
import { proxyFor } from './proxy';
import type { HttpReply, HttpRequest } from './transport';
import { Agent, ProxyAgent } from './undici-parts';

// Shown with the session, and to whoever approves a sign-in.
const USER_AGENT = `Parapet terminal (${hostname().replaceAll(/[^\w.-]/g, '')})`;
// The link to a list's next page repeats the query, which can be long.
const LIMITS = { maxHeaderSize: 128 * 1024 };

/**
 * undici asks for the next chunk once the socket has drained, so the memory of the last is free by
 * then. Only a chunk too small to fill the socket's queue may still wait there, and is copied.
 */
async function* counted(
  chunks: AsyncIterable<Uint8Array>,
  onSent: HttpRequest['onSent'],
): AsyncIterable<Uint8Array> {
  let sent = 0;
  for await (const chunk of chunks) {
    yield chunk.length > getDefaultHighWaterMark(false) ? chunk : Buffer.from(chunk);
    sent += chunk.length;
    onSent?.(sent);
  }
}

function toNodeBody({ body, onSent }: HttpRequest): string | Uint8Array | Readable | undefined {
  if (body === undefined || typeof body === 'string' || body instanceof Uint8Array) return body;
  const chunks = body instanceof Blob ? (body.stream() as unknown as Readable) : body;
  // undici takes any async iterable, though its types do not say so. A stream would read ahead.
  return counted(chunks, onSent) as unknown as Readable;
}

interface Route {
  proxy: URL | null;
  dispatcher: Dispatcher;
}

/** How a server is reached. Clients that share one share its connections. */
const routes = new Map<string, Route>();

function routeTo(url: string, ca: string | undefined): Route {
  const proxy = proxyFor(url);
  const key = `${proxy?.href} ${ca}`;
  const route = routes.get(key) ?? {
    proxy,
    dispatcher: proxy
      ? new ProxyAgent({ ...LIMITS, uri: proxy.href, requestTls: { ca } })
      : new Agent({ ...LIMITS, connect: { ca } }),
  };
  routes.set(key, route);
  return route;
}

/** People forget that a variable names a proxy, so its failures say so. */
function throughProxy({ host }: URL, cause: unknown): Error {
  const { code } = cause as { code?: string };
  const reason = (messageOf(cause) || `${code}`).replace(
    /^Proxy response \((\d+)\).*/,
    'it refused, with status $1',
  );
  return Object.assign(new Error(`through the proxy ${host}: ${reason}`, { cause }), { code });
}

export async function request(outgoing: HttpRequest, ca: string | undefined): Promise<HttpReply> {
  const { url, method, headers, signal, streamed } = outgoing;
  const { proxy, dispatcher } = routeTo(url, ca);
  const { origin, pathname, search } = new URL(url);
  const reply = await dispatcher
    .request({
      origin,
      path: pathname + search,
      method,
      headers: { 'user-agent': USER_AGENT, ...headers },
      signal,
      body: toNodeBody(outgoing),
      // A large file takes the server a long time to prepare.
      headersTimeout: streamed ? 0 : undefined,
    })
    .catch((error: unknown) => {
      throw proxy && !signal?.aborted ? throughProxy(proxy, error) : error;
    });
  return {
    status: reply.statusCode,
    header: (name) => reply.headers[name]?.toString() ?? null,
    ...(streamed && reply.statusCode < 300
      ? { text: '', bytes: reply.body }
      : { text: await reply.body.text() }),
  };
}
