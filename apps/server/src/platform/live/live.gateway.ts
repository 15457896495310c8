import type { IncomingMessage } from 'node:http';
import { WebSocketGateway, type OnGatewayConnection, type OnGatewayInit } from '@nestjs/websockets';
import { LIVE_PATH, MINUTE } from '@parapet/core';
import type { RawData, WebSocket, WebSocketServer } from 'ws';
import { Authenticator } from '../access/authenticator';
import { authorise } from '../access/caller';
import { Config } from '../config/config';
import { Log } from '../config/log';
import { scopeCovers, type Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { requestedOrganisation } from '../http/request-input';
import { refuseOtherHosts, refuseOtherSites } from '../http/same-origin';
import { Metrics } from '../metrics/metrics';
import { Routines, type Routine } from '../time/routines';
import { LiveBus, type Announcement } from './live-bus';
import { Subscriber } from './subscriber';

const POLICY_VIOLATION = 1008;
const MAX_MESSAGE_BYTES = 4096;

function readPing(message: RawData): { data: unknown } | null {
  try {
    const { type, data = null } = JSON.parse((message as Buffer).toString()) as Record<
      string,
      unknown
    >;
    return type === 'ping' ? { data } : null;
  } catch {
    return null;
  }
}

@WebSocketGateway({ path: LIVE_PATH, maxPayload: MAX_MESSAGE_BYTES })
export class LiveGateway implements OnGatewayInit, OnGatewayConnection {
  private readonly admitted = new WeakMap<IncomingMessage, Scope>();
  private readonly subscribers = new Map<Subscriber, IncomingMessage>();
  private readonly recheck: Routine;

  constructor(
    private readonly config: Config,
    private readonly authenticator: Authenticator,
    private readonly metrics: Metrics,
    private readonly log: Log,
    bus: LiveBus,
    routines: Routines,
  ) {
    bus.announcements.subscribe((announcement) => this.deliver(announcement));
    this.recheck = routines.every('live access', MINUTE, () => this.admitAllAgain());
  }

  // Nest's guards do not cover the handshake, and a stranger must be refused before it completes.
  afterInit(server: WebSocketServer): void {
    server.options.verifyClient = ({ req }, decide) => {
      this.admit(req).then(
        (scope) => {
          this.admitted.set(req, scope);
          decide(true);
        },
        (error: unknown) => decide(false, this.refusalStatus(error)),
      );
    };
  }

  handleConnection(socket: WebSocket, request: IncomingMessage): void {
    const scope = this.admitted.get(request);
    if (!scope) return socket.terminate();
    const subscriber = new Subscriber(socket, scope, (current) => this.metrics.measure(current));
    this.subscribers.set(subscriber, request);
    socket.once('close', () => this.subscribers.delete(subscriber));
    socket.on('message', (message) => {
      const ping = readPing(message);
      if (ping) subscriber.send({ type: 'pong', data: ping.data });
    });
  }

  private async admit({ headers, url = '', socket }: IncomingMessage): Promise<Scope> {
    refuseOtherHosts(this.config, headers);
    refuseOtherSites(this.config, headers);
    const inAddress = new URL(url, 'ws://localhost').searchParams.get('org');
    return authorise(
      await this.authenticator.identify(headers),
      { access: 'viewer' },
      {
        organisation: inAddress ?? requestedOrganisation(headers),
        ipAddress: socket.remoteAddress ?? '',
      },
    );
  }

  private refusalStatus(error: unknown): number {
    if (error instanceof Refusal) return error.status;
    this.log.error({ err: error }, 'A live connection could not be checked');
    return 500;
  }

  private async admitAllAgain(): Promise<void> {
    for (const [subscriber, request] of this.subscribers) {
      try {
        subscriber.scope = await this.admit(request);
      } catch (error) {
        this.subscribers.delete(subscriber);
        subscriber.socket.close(POLICY_VIOLATION, String(this.refusalStatus(error)));
      }
    }
  }

  private deliver(announcement: Announcement): void {
    if (announcement.kind === 'access') return this.recheck.wake();
    const { organisationId, classification } = announcement.audience;
    for (const subscriber of this.subscribers.keys()) {
      if (!scopeCovers(subscriber.scope, organisationId, classification)) continue;
      if (announcement.kind === 'push') subscriber.push(announcement.push);
      else subscriber.noteChange(announcement.resources);
    }
  }
}
