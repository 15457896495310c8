import { api } from '@parapet/core';
import { runConsole } from '../../console/run-console';
import type { Context } from '../context';

const EXIT_GRACE_MS = 200;

export async function openConsole({ client }: Context): Promise<void> {
  // Asked first, so that a refusal is a plain message in the shell, with its exit status.
  await client.call(api.session.get);
  await runConsole(client);
  // A request to a server that has stopped answering must not hold the user's shell.
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}
