import { isIP, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { classifyAddress } from './address-class';
import { connectToAny } from './connect';
import type { Deadline } from './deadline';
import { OutboundFailure } from './failure';
import type { ResolveName } from './names';
import { bypassesProxy, tunnel, type ProxySettings } from './proxy';
import { DEMO_REFUSAL, refusalOf, type Reach, type SocketAddress } from './reach';

export interface DiallerSettings {
  resolveName: ResolveName;
  proxy: ProxySettings | null;
  ownStores: readonly { host: string; port: number }[];
}

export interface Destination {
  host: string;
  port: number;
  /** By default, whichever answers first. */
  family?: 4 | 6;
}

/** A store on this machine may answer at any of the machine's addresses. */
function withAliases(address: string): string[] {
  const machine = Object.values(networkInterfaces()).flatMap((own = []) =>
    own.map((one) => one.address),
  );
  const local = classifyAddress(address) === 'loopback' || machine.includes(address);
  return local ? ['127.0.0.0/8', '::1', ...machine] : [address];
}

/** Turns a host into a connection, to an address that the caller may reach. */
export class Dialler {
  constructor(private readonly settings: DiallerSettings) {}

  async connect(
    destination: Destination,
    reach: Reach,
    deadline: Deadline,
  ): Promise<{ socket: Socket; address: string }> {
    const { host, port } = destination;
    const addresses = await deadline.waitFor('DNS', () =>
      this.allowedAddresses(destination, reach),
    );

    const { proxy } = this.settings;
    if (proxy && reach.kind !== 'demo' && !bypassesProxy(proxy, host, addresses)) {
      return tunnel(proxy.url, (name) => this.resolve(name), { addresses, port }, deadline);
    }
    const socket = await deadline.waitFor('a connection', () =>
      connectToAny(addresses, port, deadline),
    );
    return { socket, address: socket.remoteAddress ?? host };
  }

  /** At least one. */
  async allowedAddresses({ host, port, family }: Destination, reach: Reach): Promise<string[]> {
    // A DNS query would itself leave the machine.
    if (reach.kind === 'demo' && !isIP(host)) throw new OutboundFailure('refused', DEMO_REFUSAL);
    const addresses = (await this.resolve(host)).filter((one) => !family || isIP(one) === family);
    if (addresses.length === 0)
      throw new OutboundFailure('dns', `${host} has no IPv${family} address`);
    const stores = reach.kind === 'demo' ? [] : await this.storesOn(port);
    const refusals = addresses.map((address) => refusalOf({ address, port }, reach, stores));
    const allowed = addresses.filter((_, index) => refusals[index] === null);
    if (allowed.length > 0) return allowed;
    throw new OutboundFailure('refused', String(refusals[0]));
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
