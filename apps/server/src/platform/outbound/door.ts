import { request as httpRequest, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { pluralise, type Timings } from '@parapet/core';
import { ACCEPTED_ENCODINGS, readBody, type Body } from './body';
import { Deadline } from './deadline';
import { Dialler, type Destination, type DiallerSettings } from './dialler';
import { askDns, type DnsQuestion } from './dns-records';
import { explain, OutboundFailure } from './failure';
import { hostOf } from './names';
import type { Reach, SocketAddress } from './reach';
import { isWebUrl, nextHop, type Hop } from './redirects';
import { saveBody, type SavedBody } from './saved-body';
import { Trust, type CertificatePolicy } from './trust';

const MAX_REDIRECTS = 10;
const MAX_HEADER_BYTES = 64 * 1024;

export interface DoorSettings extends DiallerSettings {
  trust: Trust;
}

interface Limits {
  /** From the first DNS query to the last byte, across redirects. */
  timeoutMs: number;
  /** Aborting rejects the request with the signal's reason. */
  signal?: AbortSignal;
}

/** `onCertificate` hears of the first certificate on the way. */
export interface OutboundRequest extends Partial<Omit<Hop, 'url'>>, Limits, CertificatePolicy {
  url: string;
  maxBytes: number;
  /** With 0, a redirect is the answer. */
  maxRedirects?: number;
  family?: Destination['family'];
  /** In PEM: the only authority for the host of `url`. */
  authority?: string;
}

export type Conversation = Limits & Destination;

export type DnsQuery = Limits & DnsQuestion & { server: Destination | null };

export interface Connected {
  /** The address that was connected to. */
  address: string;
  timings: Timings;
}

export interface HopResponse extends Pick<Connected, 'address'> {
  url: URL;
  status: number;
  /** A repeated header keeps its separate values. */
  headers: NodeJS.Dict<string[]>;
}

export interface OutboundResponse<B = Body> extends HopResponse, Connected {
  /** The responses that led here, in order. */
  redirects: HopResponse[];
  body: B;
}

/** The door as one caller may use it. Each way rejects with an `OutboundFailure`. */
export interface Passage {
  /** Any status is an answer, not a failure. */
  request(request: OutboundRequest): Promise<OutboundResponse>;
  /** Streams the body to a file, which the caller removes. Any status but 200 has no body. */
  download(request: OutboundRequest, path: string): Promise<OutboundResponse<SavedBody | null>>;
  /** Lends a checked connection to another protocol, and closes it. What `work` throws is passed on. */
  converse(
    conversation: Conversation,
    work: (socket: Socket) => Promise<unknown>,
  ): Promise<Connected>;
  queryDns(query: DnsQuery): Promise<string[]>;
}

type ReadBody<B> = (message: IncomingMessage, maxBytes: number) => Promise<B>;

function send({ url, method, headers, body }: Hop, socket: Socket): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    httpRequest({
      createConnection: () => socket,
      method,
      path: url.pathname + url.search,
      headers: {
        host: url.host,
        'accept-encoding': ACCEPTED_ENCODINGS,
        ...headers,
        // Node gives the body of a GET or DELETE no length by itself.
        ...(body && { 'content-length': Buffer.byteLength(body) }),
      },
      maxHeaderSize: MAX_HEADER_BYTES,
    })
      .on('response', resolve)
      .on('error', reject)
      .on('upgrade', () =>
        reject(new OutboundFailure('malformed', 'The server switched protocols unasked')),
      )
      .end(body);
  });
}

async function within<T>(limits: Limits, work: (deadline: Deadline) => Promise<T>): Promise<T> {
  const deadline = new Deadline(limits.timeoutMs, limits.signal);
  try {
    return await work(deadline);
  } finally {
    deadline.end();
  }
}

function explained<T>({ signal }: Limits, step: Promise<T>): Promise<T> {
  return step.catch((error: unknown) => {
    signal?.throwIfAborted();
    throw explain(error);
  });
}

/** Goes out on fresh connections, to checked addresses only. */
export class Door {
  private readonly dialler: Dialler;

  constructor(private readonly settings: DoorSettings) {
    this.dialler = new Dialler(settings);
  }

  passage(reach: Reach): Passage {
    const ask = <B>(request: OutboundRequest, read: ReadBody<B>): Promise<OutboundResponse<B>> =>
      within(request, (deadline) =>
        explained(request, this.follow(reach, request, deadline, read)),
      );
    return {
      request: (request) => ask(request, readBody),
      download: (request, path) =>
        ask(request, async (message, maxBytes) =>
          message.statusCode === 200 ? saveBody(message, maxBytes, path) : null,
        ),
      converse: (conversation, work) =>
        within(conversation, async (deadline) => {
          const connecting = this.dialler.connect(conversation, reach, deadline);
          const { socket, address } = await explained(conversation, connecting);
          await deadline.waitFor('the server', () => work(socket));
          return { address, timings: deadline.timings };
        }),
      queryDns: (query) =>
        within(query, async (deadline) => {
          const server = await deadline.waitFor('DNS', () => this.dnsServer(query, reach));
          const { records, cancel } = askDns(query, server);
          return deadline.waitFor('the DNS server', () => records).finally(cancel);
        }),
    };
  }

  private async follow<B>(
    reach: Reach,
    request: OutboundRequest,
    deadline: Deadline,
    read: ReadBody<B>,
  ): Promise<OutboundResponse<B>> {
    const { method = 'GET', headers = {}, body, family, maxRedirects = MAX_REDIRECTS } = request;
    let hop: Hop = { url: new URL(request.url), method, headers, body };
    if (!isWebUrl(hop.url)) throw new OutboundFailure('refused', 'Only http and https are spoken');
    const firstHost = hostOf(hop.url);

    const redirects: HopResponse[] = [];
    let policy: CertificatePolicy = request;
    while (redirects.length <= maxRedirects) {
      const { url } = hop;
      const [host, isSecure] = [hostOf(url), url.protocol === 'https:'];
      const port = Number(url.port || (isSecure ? 443 : 80));
      const { socket: plain, address } = await this.dialler.connect(
        { host, port, family },
        reach,
        deadline,
      );
      const authority = host === firstHost && request.authority;
      const trust = authority ? Trust.only(authority) : this.settings.trust;
      const socket = isSecure ? await trust.secure(plain, host, deadline, policy) : plain;
      if (isSecure) policy = { acceptAny: request.acceptAny };
      const message = await deadline.waitFor('a response', () => send(hop, socket));
      const status = message.statusCode ?? 0;
      const response = { url, address, status, headers: message.headersDistinct };

      const next = maxRedirects > 0 && nextHop(hop, status, message.headers.location);
      if (!next) {
        const content = await deadline.waitFor('the end of the response', () =>
          read(message, request.maxBytes),
        );
        return { ...response, redirects, body: content, timings: deadline.timings };
      }
      deadline.closeSockets();
      redirects.push(response);
      hop = next;
    }
    throw new OutboundFailure(
      'redirect',
      `The server redirects more than ${pluralise(maxRedirects, 'time')}`,
    );
  }

  private async dnsServer({ server }: DnsQuery, reach: Reach): Promise<SocketAddress | null> {
    if (server) {
      const [address = ''] = await this.dialler.allowedAddresses(server, reach);
      return { address, port: server.port };
    }
    // The machine's own server knows the operator's internal names.
    if (reach.kind === 'operator') return null;
    throw new OutboundFailure(
      'refused',
      "Name a DNS server to ask: Parapet's own answers only the operator",
    );
  }
}
