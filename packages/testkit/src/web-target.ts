import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { isIPv6, type AddressInfo, type Socket } from 'node:net';
import { TLSSocket } from 'node:tls';

export interface Reply {
  status?: number;
  headers?: http.OutgoingHttpHeaders;
  body?: string | Buffer;
}

/** A fixed reply, or a handler for anything stranger. */
export type Behaviour = Reply | http.RequestListener;

export interface TlsIdentity {
  key: string;
  /** The certificates to serve, as PEM, the site's own first. */
  cert: string;
}

export interface WebTargetOptions {
  /** A loopback address. */
  host?: string;
  port?: number;
  behaviour?: Behaviour;
  tls?: TlsIdentity;
}

export interface SeenRequest {
  method: string;
  path: string;
  headers: http.IncomingHttpHeaders;
  serverName: string | null;
}

/** A real web server on loopback that can be stopped and started again on the same port. */
export class WebTarget {
  readonly requests: SeenRequest[] = [];
  connections = 0;
  port: number;
  private readonly host: string;
  private readonly server: http.Server | https.Server;
  private readonly sockets = new Set<Socket>();
  private behaviour: Behaviour;

  constructor({ host = '127.0.0.1', port = 0, behaviour = {}, tls }: WebTargetOptions) {
    this.host = host;
    this.port = port;
    this.behaviour = behaviour;
    this.server = tls ? https.createServer(tls) : http.createServer();
    this.server.on('request', (request, response) => this.answer(request, response));
    this.server.on('connection', (socket: Socket) => {
      this.connections += 1;
      this.sockets.add(socket);
      socket.on('close', () => this.sockets.delete(socket));
    });
  }

  get url(): string {
    return this.urlAs(isIPv6(this.host) ? `[${this.host}]` : this.host);
  }

  /** Without the preflight that the security check adds. */
  get pageRequests(): SeenRequest[] {
    return this.requests.filter(({ method }) => method !== 'OPTIONS');
  }

  get openConnections(): number {
    return this.sockets.size;
  }

  /** The address of this server under another name or spelling. */
  urlAs(host: string): string {
    return `${this.server instanceof https.Server ? 'https' : 'http'}://${host}:${this.port}/`;
  }

  respondWith(behaviour: Behaviour): void {
    this.behaviour = behaviour;
  }

  /** Swaps the certificate as a renewal does, leaving open connections alone. */
  serveCertificate(identity: TlsIdentity): void {
    if (!(this.server instanceof https.Server)) throw new Error('This target speaks plain HTTP');
    this.server.setSecureContext({ ...identity, ticketKeys: this.server.getTicketKeys() });
  }

  async start(): Promise<void> {
    await once(this.server.listen(this.port, this.host), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
  }

  async stop(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }

  private answer(request: http.IncomingMessage, response: http.ServerResponse): void {
    const { socket, headers, method = 'GET', url = '/' } = request;
    const serverName = (socket instanceof TLSSocket && socket.servername) || null;
    this.requests.push({ method, path: url, headers, serverName });
    if (typeof this.behaviour === 'function') return this.behaviour(request, response);
    const { status = 200, body = '<!doctype html><title>Test site</title>' } = this.behaviour;
    response.writeHead(status, { 'content-type': 'text/html', ...this.behaviour.headers });
    response.end(body);
  }
}

/** The caller stops it. */
export async function startWebTarget(options: WebTargetOptions = {}): Promise<WebTarget> {
  const target = new WebTarget(options);
  await target.start();
  return target;
}
