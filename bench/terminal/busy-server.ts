import { api, type Alert, type Push } from '@parapet/core';
import { importText } from '@parapet/testkit/import-text';
import { startProgram } from '@parapet/testkit/program';
import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

export const ROWS = 100_000;
const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;

export interface BusyServer {
  url: string;
  /** Sends so many pushes a second until the returned function is called. */
  flood(perSecond: number): () => void;
  stop(): Promise<void>;
}

/**
 * A real server behind a relay that multiplies one of its alerts into a long list and a flood of
 * pushes. The console is what is measured, so the server is spared making them.
 */
export async function startBusyServer(): Promise<BusyServer> {
  const real = await startProgram();
  await importText(real.client, 'app.jsonl', JSON.stringify({ 'source.ip': '203.0.113.7' }));
  await importText(real.client, 'bad.txt', '203.0.113.7');
  const [model] = await real.client.call(api.alerts.list);
  if (!model) throw new Error('The server opened no alert to copy.');
  const alertAt = (index: number): Alert => ({
    ...model,
    id: index.toString(36).padStart(model.id.length, '0'),
    severity: SEVERITIES[index % SEVERITIES.length] ?? 'low',
    title: `Row ${index}: a listed address was seen in the firewall's log`,
  });

  let opened = 0;
  function answerPage({ searchParams: query, pathname }: URL, response: ServerResponse): void {
    const from = Number(query.get('cursor') ?? 0);
    const to = Math.min(from + Number(query.get('limit') ?? 100), ROWS);
    response
      .setHeader('content-type', 'application/json')
      .setHeader('x-total-count', ROWS + opened);
    if (to < ROWS) response.setHeader('link', `<${pathname}?cursor=${to}>; rel="next"`);
    const newest = ROWS + opened - from;
    response.end(
      JSON.stringify(Array.from({ length: to - from }, (_, at) => alertAt(newest - at))),
    );
  }
  function relay(incoming: IncomingMessage, response: ServerResponse): void {
    const { method, headers, url: path = '/' } = incoming;
    const url = new URL(path, real.url);
    if (method === 'GET' && url.pathname.endsWith(api.alerts.list.path)) {
      return answerPage(url, response);
    }
    const outgoing = request(url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(outgoing.on('error', () => response.destroy()));
  }

  const server = createServer(relay).listen(0, '127.0.0.1');
  const sockets = new WebSocketServer({ server });
  const send = (push: Push): void => sockets.clients.forEach((to) => to.send(JSON.stringify(push)));
  sockets.on('connection', (from) => from.on('message', () => send({ type: 'pong', data: null })));
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    flood(perSecond) {
      const started = performance.now();
      let sent = 0;
      const timer = setInterval(() => {
        for (; sent < ((performance.now() - started) * perSecond) / 1000; sent++) {
          if (sent % 10 === 9) send({ type: 'resources_changed', data: { resources: ['alerts'] } });
          else send({ type: 'alert_opened', data: alertAt(ROWS + ++opened) });
        }
      }, 1);
      return () => clearInterval(timer);
    },
    async stop() {
      sockets.close();
      server.close().closeAllConnections();
      await real.stop();
    },
  };
}
