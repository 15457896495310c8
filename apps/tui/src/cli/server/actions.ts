import { code, text, type Column } from '@parapet/api-client';
import { resolve } from 'node:path';
import { readAuthorities } from '../authorities';
import type { Context } from '../context';
import { readSignIns, writeSignIns, type NamedServer, type SignIns } from '../credentials';
import { DEFAULT_SERVER } from '../definition';
import { CommandError, InvalidFields } from '../exit';
import { knownServers, serverAddress, serverNamed, type KnownServer } from '../servers';

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;

const COLUMNS: Column<KnownServer>[] = [
  { title: 'Name', cell: ({ name }) => code(name) },
  { title: 'Address', cell: ({ url }) => code(url), priority: 'main' },
  { title: 'Organisation', cell: ({ organisation }) => text(organisation) },
  { title: 'Sign-in', cell: ({ signedIn }) => text(signedIn ? 'Stored' : 'None') },
  { title: 'In use', cell: ({ current }) => text(current ? 'Yes' : 'No') },
];

const known = (name: string): KnownServer | undefined =>
  knownServers().find((server) => server.name === name);

function find(stored: SignIns, name: string): NamedServer {
  const found = serverNamed(stored, name);
  if (!found) throw new CommandError(`There is no "${name}" in \`parapet server list\``);
  return found;
}

export function addServer(
  { output, options }: Context,
  input: { name: string; url: string },
): void {
  const { name } = input;
  const url = serverAddress(input.url);
  if (!NAME.test(name)) {
    throw new InvalidFields({
      name: ['Use up to 64 letters, digits, dots, dashes and underscores'],
    });
  }
  if (!url) throw new InvalidFields({ url: [`Give an address such as ${DEFAULT_SERVER}`] });
  const stored = readSignIns();
  const taken = serverNamed(stored, name);
  if (taken) {
    throw new CommandError(
      `"${taken.name}" already names ${taken.url}. Run \`parapet server rm ${taken.name}\` first.`,
    );
  }
  const ca = options.ca ? resolve(options.ca) : undefined;
  if (ca) readAuthorities(ca);
  const server = { name, url, organisation: options.org || undefined, ca };
  writeSignIns({ ...stored, current: stored.current ?? name, named: [...stored.named, server] });
  output.done(`"${name}" is ${url}`);
  if (!(url in stored.servers)) output.note(`Sign in with \`parapet login --server ${name}\`.`);
  output.result(known(name));
}

export function listServers({ output }: Context): void {
  const servers = knownServers();
  output.table(COLUMNS, servers);
  if (servers.length === 0) output.note('No servers. Name one with `parapet server add NAME URL`.');
}

export function chooseServer({ output }: Context, input: { name: string }): void {
  const stored = readSignIns();
  const { name, url } = find(stored, input.name);
  writeSignIns({ ...stored, current: name });
  output.done(`Commands now go to ${url}`);
  if (process.env.PARAPET_SERVER) output.warn('PARAPET_SERVER takes the place of this choice');
  output.result(known(name));
}

export function removeServer({ output }: Context, input: { name: string }): void {
  const stored = readSignIns();
  const server = find(stored, input.name);
  const { name, url } = server;
  const removed = known(name);
  writeSignIns({
    ...stored,
    current: stored.current === name ? undefined : stored.current,
    named: stored.named.filter((other) => other !== server),
  });
  output.done(`Forgot the name "${name}"`);
  if (stored.current === name) output.note(`Commands now go to ${DEFAULT_SERVER}.`);
  if (url in stored.servers) {
    output.note(`Its sign-in is kept. \`parapet logout --server ${url}\` ends it.`);
  }
  output.result(removed);
}
