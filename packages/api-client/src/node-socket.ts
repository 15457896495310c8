import { HttpsProxyAgent } from 'https-proxy-agent';
import { WebSocket } from 'ws';
import { proxyFor } from './proxy';
import type { Socket, SocketEvents } from './transport';

const HANDSHAKE_TIMEOUT_MS = 10_000;

export function openSocket(
  url: string,
  { headers, ca }: { headers: Record<string, string>; ca: string | undefined },
  events: SocketEvents,
): Socket {
  const proxy = proxyFor(url.replace(/^ws/, 'http'));
  // The agent's own connection is beyond the socket's time limit, and outlives the socket.
  const tunnel = new AbortController();
  const agent = proxy ? new HttpsProxyAgent(proxy, { signal: tunnel.signal }) : undefined;
  const socket = new WebSocket(url, { headers, ca, agent });
  const close = (): void => {
    socket.terminate();
    tunnel.abort();
  };
  const deadline = setTimeout(close, HANDSHAKE_TIMEOUT_MS);
  socket.on('open', () => {
    clearTimeout(deadline);
    events.onOpen();
  });
  socket.on('message', (data: Buffer) => events.onMessage(data.toString()));
  socket.on('close', () => {
    clearTimeout(deadline);
    events.onClose();
  });
  // A close always follows, and that is what callers act on.
  socket.on('error', () => {});
  return { send: (text) => socket.send(text), close };
}
