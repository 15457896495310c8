import { hostname } from 'node:os';
import { getDefaultHighWaterMark, type Readable } from 'node:stream';
import { Agent, request } from 'undici';
import { WebSocket } from 'ws';
import { ApiClient, type ClientOptions } from './client';
import type { HttpRequest, Transport } from './transport';

// Shown with the session, and to whoever approves a sign-in.
const USER_AGENT = `Parapet terminal (${hostname().replaceAll(/[^\w.-]/g, '')})`;
const HANDSHAKE_TIMEOUT_MS = 10_000;
// The link to a list's next page repeats the query, which can be long.
const dispatcher = new Agent({ maxHeaderSize: 128 * 1024 });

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

const nodeTransport: Transport = {
  async request(outgoing) {
    const { url, method, headers, signal, streamed } = outgoing;
    const reply = await request(url, {
      dispatcher,
      method,
      headers: { 'user-agent': USER_AGENT, ...headers },
      signal,
      body: toNodeBody(outgoing),
      // A large file takes the server a long time to prepare.
      headersTimeout: streamed ? 0 : undefined,
    });
    return {
      status: reply.statusCode,
      header: (name) => reply.headers[name]?.toString() ?? null,
      ...(streamed && reply.statusCode < 300
        ? { text: '', bytes: reply.body }
        : { text: await reply.body.text() }),
    };
  },

  connect(url, headers, events) {
    const socket = new WebSocket(url, { headers, handshakeTimeout: HANDSHAKE_TIMEOUT_MS });
    socket.on('open', () => events.onOpen());
    socket.on('message', (data: Buffer) => events.onMessage(data.toString()));
    socket.on('close', () => events.onClose());
    // A close always follows, and that is what callers act on.
    socket.on('error', () => {});
    return { send: (text) => socket.send(text), close: () => socket.terminate() };
  },
};

export function createClient(options: ClientOptions): ApiClient {
  return new ApiClient(nodeTransport, options);
}
