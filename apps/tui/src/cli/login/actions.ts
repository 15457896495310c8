import { ApiError, code, SIGN_IN_METHOD_LABELS, text, time } from '@parapet/api-client';
import { api } from '@parapet/core';
import {
  describeRisk,
  needsSetup,
  NO_ADMINISTRATOR,
  reportSignIn,
  tokenOf,
} from '../../sign-in/steps';
import type { Context } from '../context';
import { forgetSignIn, readSignIns, rememberSignIn } from '../credentials';
import { CommandError, EXIT } from '../exit';
import { ask, canPrompt } from '../prompt';
import { knownServers } from '../servers';
import { signInByPassphrase } from './by-passphrase';
import { signInByQrCode } from './by-qr-code';

interface LoginInput {
  username?: string;
  password?: boolean;
  code?: string;
}

export async function logIn(context: Context, input: LoginInput): Promise<void> {
  const { client, output, options } = context;
  // Before anyone types a passphrase for a server that is not there.
  if (await needsSetup(client)) output.warn(NO_ADMINISTRATOR);
  if (input.username === undefined && !canPrompt()) {
    throw new CommandError('Without a terminal, give --username');
  }
  const username = input.username ?? (await ask('Username: '));
  const session = await (input.password
    ? signInByPassphrase(context, username, input.code)
    : signInByQrCode(context, username));

  const signIn = { token: tokenOf(session), organisation: options.org || undefined };
  const identity = await client.with(signIn).call(api.session.get);
  rememberSignIn(client.server, signIn);
  output.done(`Signed in to ${client.server} as ${identity.name} (${identity.role})`);
  output.note(`Risk score: ${describeRisk(session)}`);
  const inUse = knownServers().find(({ current }) => current);
  if (inUse?.name && inUse.url !== client.server) {
    output.note(`Commands still go to "${inUse.name}". \`parapet server use\` chooses another.`);
  }
  if (options.token) output.warn('PARAPET_TOKEN and --token take the place of this sign-in');
  output.result(identity);
  await reportSignIn(client.with(signIn), identity);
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
  const { session } = identity;
  output.details(identity, {
    title: identity.name,
    fields: {
      Server: code(client.server),
      Organisation: text(identity.organisation.name),
      Role: text(identity.role),
      Clearance: text(identity.clearance),
      Kind: text(identity.kind),
      Method: text(session && SIGN_IN_METHOD_LABELS[session.method]),
      Risk: text(session && describeRisk(session)),
      Expires: time(session?.expiresAt),
    },
  });
}
