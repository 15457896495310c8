import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { isIPv6, type Socket } from 'node:net';
import { isInRange } from './address-class';
import { connectToAny } from './connect';
import type { Deadline } from './deadline';
import { explain, OutboundFailure } from './failure';
import { hostOf } from './names';

export interface ProxySettings {
  url: URL;
  /** Domains, addresses and ranges that are reached directly. */
  exceptions: readonly string[];
}

export function bypassesProxy(
  { exceptions }: ProxySettings,
  host: string,
  addresses: readonly string[],
): boolean {
  return exceptions.some(
    (exception) =>
      `.${host}`.endsWith(`.${exception.replace(/^\*?\./, '')}`) ||
      addresses.some((address) => isInRange(address, exception)),
  );
}

function credentials({ username, password }: URL): Record<string, string> {
  if (!username) return {};
  const pair = decodeURIComponent(`${username}:${password}`);
  return { 'proxy-authorization': `Basic ${Buffer.from(pair).toString('base64')}` };
}

/** The proxy is given addresses, not the name, so that it connects to what was checked. */
export async function tunnel(
  proxy: URL,
  resolve: (host: string) => Promise<string[]>,
  { addresses, port }: { addresses: readonly string[]; port: number },
  deadline: Deadline,
): Promise<{ socket: Socket; address: string }> {
  let status: number | undefined;
  try {
    const proxyAddresses = await deadline.waitFor('DNS', () => resolve(hostOf(proxy)));
    for (const address of addresses) {
      const socket = await deadline.waitFor('a connection', () =>
        connectToAny(proxyAddresses, Number(proxy.port || 80), deadline),
      );
      const path = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
      const headers = { host: path, ...credentials(proxy) };
      const [answer] = (await deadline.waitFor('a tunnel', () => {
        const asking = request({
          method: 'CONNECT',
          path,
          headers,
          createConnection: () => socket,
        });
        return once(asking.on('error', () => {}).end(), 'connect');
      })) as [IncomingMessage];
      status = answer.statusCode;
      if (status === 200) return { socket, address };
    }
  } catch (error) {
    throw new OutboundFailure('proxy', `The proxy failed. ${explain(error).message}`);
  }
  throw new OutboundFailure('proxy', `The proxy would not connect to the host (HTTP ${status})`);
}
