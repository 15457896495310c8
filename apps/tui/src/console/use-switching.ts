import { ApiError, type ApiClient } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, EVERY_ORGANISATION, foldCase, messageOf, type Identity } from '@parapet/core';
import { faint, span } from '../text/line';
import type { ShellServices } from '../ui/shell-context';
import type { Destination } from './jump';

/** The servers that the command line knows. */
export interface Servers {
  list: () => { name: string | null; url: string; organisation?: string; signedIn: boolean }[];
  /** By name or address, with the sign-in that is stored for it and no other. */
  connect: (server: string) => ApiClient;
}

interface Switching extends Pick<ShellServices, 'choose' | 'notify'> {
  identity: Identity;
  servers: Servers | undefined;
  onSwitch: (client: ApiClient) => void;
}

interface Candidate {
  name: string;
  label: string;
  isCurrent: boolean;
  connect: () => ApiClient;
}

/** `:org` and `:server`. Neither changes what the command line uses. */
export function useSwitching(switching: Switching): Destination[] {
  const { identity, servers, choose, notify, onSwitch } = switching;
  const client = useClient();
  const fail = (sentence: string): void => notify([span(sentence, { tone: 'critical' })]);

  // Asked first, so that a server which is away leaves the console where it is.
  async function take({ name, isCurrent, connect }: Candidate): Promise<void> {
    if (isCurrent) return;
    notify([faint(`Switching to ${name}…`)]);
    try {
      const next = connect();
      await next.call(api.session.get).catch((error: unknown) => {
        if (!(error instanceof ApiError && error.status === 401)) throw error;
      });
      onSwitch(next);
    } catch (error) {
      fail(`Not switched: ${messageOf(error)}`);
    }
  }

  function offer(noun: string, all: Candidate[], typed: string): unknown {
    const wanted = foldCase(typed);
    const exact = all.filter(({ name }) => foldCase(name) === wanted);
    const found =
      exact.length > 0 ? exact : all.filter(({ name }) => foldCase(name).includes(wanted));
    const [first] = found;
    if (!first) return fail(`No ${noun} is called ${typed}`);
    if (typed && found.length === 1) return take(first);
    return choose({
      title: `Switch ${noun}`,
      options: found.map((one) => ({
        label: one.label + (one.isCurrent ? ' (current)' : ''),
        pick: () => take(one),
      })),
      initial: Math.max(
        found.findIndex(({ isCurrent }) => isCurrent),
        0,
      ),
    });
  }

  function switchOrganisation(typed: string): unknown {
    const every = { id: EVERY_ORGANISATION, name: 'All organisations' };
    const { organisations, organisation } = identity;
    const current = client.options.organisation === every.id ? every : organisation;
    const all = [...(organisations.length > 1 ? [every] : []), ...organisations];
    const candidates = all.map(({ id, name }) => ({
      name,
      label: name,
      isCurrent: id === current.id,
      connect: () => client.with({ organisation: id }),
    }));
    return offer('organisation', candidates, typed);
  }

  function switchServer({ list, connect }: Servers, typed: string): unknown {
    try {
      const known = list();
      if (known.length === 0)
        return fail('No server is stored. Add one with `parapet server add`.');
      const nameWidth = Math.max(...known.map(({ name }) => name?.length ?? 0));
      const candidates = known.map(({ name, url, organisation, signedIn }) => ({
        name: name ?? url,
        label: [name?.padEnd(nameWidth), url, organisation, !signedIn && '(not signed in)']
          .filter(Boolean)
          .join('  '),
        // Two names may lead to one server, for different organisations.
        isCurrent: url === client.server && known.filter((one) => one.url === url).length === 1,
        connect: () => connect(name ?? url),
      }));
      return offer('server', candidates, typed);
    } catch (error) {
      return fail(messageOf(error));
    }
  }

  return [
    { name: 'org', about: 'Switch organisation', go: switchOrganisation },
    ...(servers
      ? [
          {
            name: 'server',
            aliases: ['ctx'],
            about: 'Switch server',
            go: (typed: string) => switchServer(servers, typed),
          },
        ]
      : []),
  ];
}
