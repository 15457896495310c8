import { request as httpRequest, type IncomingMessage } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { classifyAddress } from './address-class';
import { ACCEPTED_ENCODINGS, readBody, type Body } from './body';
import type { CertificateReport } from './certificates';
import { connectToAny } from './connect';
import { Deadline } from './deadline';
import { explain, OutboundFailure } from './failure';
import { hostOf, type ResolveName } from './names';
import { bypassesProxy, tunnel, type ProxySettings } from './proxy';
import { DEMO_REFUSAL, refusalOf, type Reach, type SocketAddress } from './reach';
import { isWebUrl, nextHop, type Hop } from './redirects';
import type { Trust } from './trust';

const MAX_REDIRECTS = 10;
const MAX_HEADER_BYTES = 64 * 1024;

export interface DoorSettings {
  resolveName: ResolveName;
  trust: Trust;
  proxy: ProxySettings | null;
  ownStores: readonly { host: string; port: number }[];
}

export interface OutboundRequest extends Partial<Omit<Hop, 'url'>> {
  url: string;
  /** From the first DNS query to the last byte, across redirects. */
  timeoutMs: number;
  maxBytes: number;
  /** Aborting rejects the request with the signal's reason. */
  signal?: AbortSignal;
  /** Told of the first host's certificate, valid or not, when `url` is https. */
  onCertificate?: (report: CertificateReport) => void;
}

export type Conversation = Pick<OutboundRequest, 'timeoutMs' | 'signal'> & {
  host: string;
  port: number;
};

export interface HopResponse {
  url: URL;
  /** The address that was connected to. */
  address: string;
  status: number;
  /** A repeated header keeps its separate values. */
  headers: NodeJS.Dict<string[]>;
}

export interface OutboundResponse extends HopResponse {
  /** The responses that led here, in order. */
  redirects: HopResponse[];
  body: Body;
}

function send({ url, method, headers, body }: Hop, socket: Socket): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    httpRequest({
      createConnection: () => socket,
      method,
      path: url.pathname + url.search,
      headers: { host: url.host, 'accept-encoding': ACCEPTED_ENCODINGS, ...headers },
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

/** A store on this machine may answer at any of the machine's addresses. */
function withAliases(address: string): string[] {
  const machine = Object.values(networkInterfaces()).flatMap((own = []) =>
    own.map((one) => one.address),
  );
  const local = classifyAddress(address) === 'loopback' || machine.includes(address);
  return local ? ['127.0.0.0/8', '::1', ...machine] : [address];
}

/** Makes HTTP requests on fresh connections, to checked addresses only. */
export class Door {
  constructor(private readonly settings: DoorSettings) {}

  /** Rejects with an `OutboundFailure`. Any status is an answer, not a failure. */
  async request(reach: Reach, request: OutboundRequest): Promise<OutboundResponse> {
    const deadline = new Deadline(request.timeoutMs, request.signal);
    try {
      return await this.follow(reach, request, deadline);
    } catch (error) {
      request.signal?.throwIfAborted();
      throw explain(error);
    } finally {
      deadline.end();
    }
  }

  /** Lends a checked connection to another protocol, and closes it. What `work` throws is passed on. */
  async converse(
    reach: Reach,
    { host, port, timeoutMs, signal }: Conversation,
    work: (socket: Socket) => Promise<unknown>,
  ): Promise<void> {
    const deadline = new Deadline(timeoutMs, signal);
    try {
      const { socket } = await this.connect(host, port, reach, deadline).catch((error: unknown) => {
        signal?.throwIfAborted();
        throw explain(error);
      });
      await deadline.waitFor('the server', () => work(socket));
    } finally {
      deadline.end();
    }
  }

  private async follow(
    reach: Reach,
    request: OutboundRequest,
    deadline: Deadline,
  ): Promise<OutboundResponse> {
    const { method = 'GET', headers = {}, body, maxBytes } = request;
    let hop: Hop = { url: new URL(request.url), method, headers, body };
    if (!isWebUrl(hop.url)) throw new OutboundFailure('refused', 'Only http and https are spoken');

    const redirects: HopResponse[] = [];
    while (redirects.length <= MAX_REDIRECTS) {
      const { url } = hop;
      const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
      const { socket: plain, address } = await this.connect(hostOf(url), port, reach, deadline);
      const onCertificate = redirects.length === 0 ? request.onCertificate : undefined;
      const socket =
        url.protocol === 'https:'
          ? await this.settings.trust.secure(plain, hostOf(url), deadline, onCertificate)
          : plain;
      const message = await deadline.waitFor('a response', () => send(hop, socket));
      const status = message.statusCode ?? 0;
      const response = { url, address, status, headers: message.headersDistinct };

      const next = nextHop(hop, status, message.headers.location);
      if (!next) {
        const read = (): Promise<Body> => readBody(message, maxBytes);
        return {
          ...response,
          redirects,
          body: await deadline.waitFor('the end of the response', read),
        };
      }
      deadline.closeSockets();
      redirects.push(response);
      hop = next;
    }
    throw new OutboundFailure('redirect', `The server redirects more than ${MAX_REDIRECTS} times`);
  }

  private async connect(
    host: string,
    port: number,
    reach: Reach,
    deadline: Deadline,
  ): Promise<{ socket: Socket; address: string }> {
    // A DNS query would itself leave the machine.
    if (reach.kind === 'demo' && !isIP(host)) throw new OutboundFailure('refused', DEMO_REFUSAL);
    const addresses = await deadline.waitFor('DNS', () => this.allowedAddresses(host, port, reach));

    const { proxy } = this.settings;
    if (proxy && reach.kind !== 'demo' && !bypassesProxy(proxy, host, addresses)) {
      return tunnel(proxy.url, (name) => this.resolve(name), { addresses, port }, deadline);
    }
    const socket = await deadline.waitFor('a connection', () =>
      connectToAny(addresses, port, deadline),
    );
    return { socket, address: socket.remoteAddress ?? host };
  }

  private async allowedAddresses(host: string, port: number, reach: Reach): Promise<string[]> {
    const addresses = await this.resolve(host);
    const stores = await this.storesOn(port);
    const refusals = addresses.map((address) => refusalOf({ address, port }, reach, stores));
    const allowed = addresses.filter((_, index) => refusals[index] === null);
    if (allowed.length > 0) return allowed;
    throw new OutboundFailure('refused', refusals[0] ?? `DNS has no address for ${host}`);
  }

  private async storesOn(port: number): Promise<SocketAddress[]> {
    const stores = this.settings.ownStores.filter((store) => store.port === port);
    const addresses = await Promise.all(stores.map(({ host }) => this.resolve(host)));
    return addresses
      .flat()
      .flatMap(withAliases)
      .map((address) => ({ address, port }));
  }

  private async resolve(host: string): Promise<string[]> {
    return isIP(host) ? [host] : this.settings.resolveName(host);
  }
}
