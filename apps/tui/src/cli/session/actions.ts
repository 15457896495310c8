import { ApiError, code, text } from '@parapet/api-client';
import { api } from '@parapet/core';
import { text as readText } from 'node:stream/consumers';
import type { Context } from '../context';
import { forgetSignIn, readSignIns, rememberSignIn } from '../credentials';
import { CommandError, EXIT } from '../exit';
import { ask, canPrompt } from '../prompt';

async function readLogin(given?: string): Promise<{ username: string; password: string }> {
  if (canPrompt()) {
    const username = given ?? (await ask('Username: '));
    return { username, password: await ask('Passphrase: ', { secret: true }) };
  }
  if (given === undefined || process.stdin.isTTY) {
    throw new CommandError(
      'Without a terminal, give --username, and the passphrase on standard input',
    );
  }
  return { username: given, password: (await readText(process.stdin)).replace(/\r?\n$/, '') };
}

export async function logIn(context: Context, input: { username?: string }): Promise<void> {
  const { client, output, options } = context;
  // Before anyone types a passphrase for a server that is not there.
  const { setupNeeded, demo } = await client.call(api.system.info, { anonymous: true });
  const body = { ...(await readLogin(input.username)), deliver: 'token' as const };
  const { sessionToken: token } = await client
    .call(api.session.signIn, { body, anonymous: true })
    .catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status !== 401) throw error;
      const setup = 'There is no administrator yet. Open the link that `parapet serve` printed.';
      throw new CommandError(setupNeeded && !demo ? setup : error.message, EXIT.denied);
    });
  if (!token) throw new CommandError('The server gave no token', EXIT.failed);
  const organisation = options.org || undefined;
  const identity = await client.with({ token, organisation }).call(api.session.get);
  rememberSignIn(client.server, { token, organisation });
  output.done(`Signed in to ${client.server} as ${identity.name} (${identity.role})`);
  if (options.token) output.warn('PARAPET_TOKEN and --token take the place of this sign-in');
  output.result(identity);
}

export async function logOut({ client, output }: Context): Promise<void> {
  const { server } = client;
  const signIn = readSignIns().servers[server];
  if (!signIn) throw new CommandError(`No sign-in is stored for ${server}`, EXIT.denied);
  forgetSignIn(server);
  try {
    await client.with({ token: signIn.token, organisation: undefined }).call(api.session.signOut);
  } catch (error) {
    const hadEnded = error instanceof ApiError && error.status === 401;
    if (!hadEnded) {
      output.warn('The sign-in is forgotten here, but the server keeps it until it expires');
      throw error;
    }
  }
  output.done(`Signed out of ${server}`);
  output.result({ server });
}

export async function whoAmI({ client, output }: Context): Promise<void> {
  const identity = await client.call(api.session.get);
  output.details(identity, {
    title: identity.name,
    fields: {
      Server: code(client.server),
      Organisation: text(identity.organisation.name),
      Role: text(identity.role),
      Kind: text(identity.kind),
    },
  });
}
