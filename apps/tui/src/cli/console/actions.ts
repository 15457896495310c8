import { ApiError, type ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import { runConsole } from '../../console/run-console';
import type { Servers } from '../../console/use-switching';
import { mayView } from '../../screens/screens';
import type { Context } from '../context';
import { rememberSignIn } from '../credentials';
import { CommandError, EXIT, exitSoon } from '../exit';
import { connect, knownServers } from '../servers';
import { startAt } from './start';

function remember({ server, options: { token, organisation } }: ApiClient): void {
  // Other names of this address share the sign-in, and must not inherit one name's organisation.
  const isNamed = knownServers().some(
    (known) => known.name && known.url === server && known.organisation === organisation,
  );
  if (token) rememberSignIn(server, { token, organisation: isNamed ? undefined : organisation });
}

// A warning would be written across the screen, so the console has a banner for versions.
const quiet = (client: ApiClient): ApiClient => client.with({ onVersion: undefined });

// The flags were for the first server: its token must not follow a switch.
const SERVERS: Servers = { list: knownServers, connect: (server) => quiet(connect({ server })) };

export async function openConsole(
  { client, options }: Context,
  { view, filter }: { view?: string; filter?: string },
): Promise<void> {
  const start = view === undefined ? undefined : startAt(view, filter);
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new CommandError('The console needs a terminal. Over SSH, ask for one with ssh -t.');
  // Asked first, so that what signing in cannot mend is a plain message in the shell.
  const identity = await client.call(api.session.get).catch((error: unknown) => {
    const needsSignIn = error instanceof ApiError && error.status === 401 && !options.token;
    if (!needsSignIn) throw error;
    return undefined;
  });
  if (identity && start && !mayView(identity, start.view))
    throw new CommandError(`Your role may not see ${start.view.name}`, EXIT.failed);
  await runConsole({ client: quiet(client), identity, remember, start, servers: SERVERS });
  exitSoon();
}
