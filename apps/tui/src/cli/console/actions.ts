import { ApiError, type ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import { runConsole } from '../../console/run-console';
import type { Context } from '../context';
import { rememberSignIn } from '../credentials';
import { exitSoon } from '../exit';

function remember({ server, options: { token, organisation } }: ApiClient): void {
  if (token) rememberSignIn(server, { token, organisation });
}

export async function openConsole({ client, options }: Context): Promise<void> {
  // Asked first, so that what signing in cannot mend is a plain message in the shell.
  const identity = await client.call(api.session.get).catch((error: unknown) => {
    const needsSignIn = error instanceof ApiError && error.status === 401 && !options.token;
    if (!needsSignIn) throw error;
    return undefined;
  });
  // A warning would be written across the screen, so the console has a banner for versions.
  await runConsole({ client: client.with({ onVersion: undefined }), identity, remember });
  exitSoon();
}
