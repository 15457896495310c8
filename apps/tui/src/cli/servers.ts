import type { ApiClient } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/node';
import { foldCase } from '@parapet/core';
import { readAuthorities } from './authorities';
import { readSignIns, type NamedServer, type SignIns } from './credentials';
import { DEFAULT_SERVER } from './definition';
import { CommandError } from './exit';

/** The shared options that say where to connect, and as whom. */
export interface Connection {
  /** An address, or the name of a server. */
  server?: string;
  token?: string;
  org?: string;
  /** The path of a private authority's certificate. */
  ca?: string;
}

export interface KnownServer extends Omit<NamedServer, 'name'> {
  /** Null for one that was only signed in to. */
  name: string | null;
  current: boolean;
  /** A sign-in is stored. Only the server knows whether it still holds. */
  signedIn: boolean;
}

/** The address in the one spelling under which sign-ins are stored, or null if it is none. */
export function serverAddress(text: string): string | null {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return null;
  const { origin, pathname } = new URL(text);
  return origin + pathname.replace(/\/+$/, '');
}

export const serverNamed = ({ named }: SignIns, name: string): NamedServer | undefined =>
  named.find((server) => foldCase(server.name) === foldCase(name));

/** The named servers, then the others that were signed in to. `connect` takes `name ?? url`. */
export function knownServers(): KnownServer[] {
  const { current, named, servers } = readSignIns();
  const unnamed = Object.entries(servers)
    .filter(([url]) => url === current || !named.some((server) => server.url === url))
    .map(([url, { organisation }]) => ({ name: null, url, organisation }));
  return [...named, ...unnamed].map((server) => ({
    ...server,
    current: (server.name ?? server.url) === current,
    signedIn: server.url in servers,
  }));
}

function locate(stored: SignIns, given: string): Omit<NamedServer, 'name'> {
  const url = serverAddress(given);
  const found = url ? { url } : serverNamed(stored, given);
  if (found) return found;
  const names = stored.named.map(({ name }) => name).join(', ');
  throw new CommandError(
    `--server: "${given}" is not an address such as ${DEFAULT_SERVER}` +
      (names && `, nor one of these names: ${names}`),
  );
}

function parseToken(text: string | undefined): string | undefined {
  const token = text?.trim();
  if (token && /[^ -~]/.test(token)) {
    throw new CommandError('--token: a token is one line of letters, digits and punctuation');
  }
  return token;
}

/** Flags and variables first, then what is stored. A stored token goes only to its own server. */
export function connect(options: Connection): ApiClient {
  const token = parseToken(options.token);
  const needsNothingStored = token && serverAddress(options.server ?? '');
  const stored: SignIns = needsNothingStored ? { named: [], servers: {} } : readSignIns();
  const server = locate(stored, options.server || stored.current || DEFAULT_SERVER);
  const signIn = token ? { token } : stored.servers[server.url];
  const organisation = options.org || server.organisation;
  const caFile = options.ca || server.ca;
  const ca = caFile && readAuthorities(caFile);
  return createClient({ server: server.url, ca, ...signIn, ...(organisation && { organisation }) });
}
