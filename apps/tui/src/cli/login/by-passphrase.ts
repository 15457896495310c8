import { ApiError } from '@parapet/api-client';
import type { SignedIn } from '@parapet/core';
import { text as readText } from 'node:stream/consumers';
import { sendPassphrase, wasRefusedFor } from '../../sign-in/steps';
import type { Context } from '../context';
import { CommandError, EXIT } from '../exit';
import { ask, canPrompt } from '../prompt';

async function readSecrets(): Promise<{ password: string; code?: string }> {
  if (canPrompt()) return { password: await ask('Passphrase: ', { secret: true }) };
  if (process.stdin.isTTY) {
    throw new CommandError('Without a terminal, give the passphrase on standard input');
  }
  const [password = '', code] = (await readText(process.stdin)).split(/\r?\n/);
  return { password, code: code?.trim() || undefined };
}

async function askForCode({ output }: Context, { message }: ApiError): Promise<string> {
  if (canPrompt()) {
    output.note(message);
    return ask('Code: ', { secret: true });
  }
  const where = 'Give the code with --code, or as the second line of standard input.';
  throw new CommandError(`${message}. ${where}`, EXIT.denied);
}

export async function signInByPassphrase(
  context: Context,
  username: string,
  givenCode?: string,
): Promise<SignedIn> {
  const { password, code } = await readSecrets();
  const send = (withCode?: string): Promise<SignedIn> =>
    sendPassphrase(context.client, { username, password, code: withCode });
  return send(givenCode ?? code)
    .catch(async (error: unknown) => {
      if (!wasRefusedFor('second_factor_needed', error)) throw error;
      return send(await askForCode(context, error));
    })
    .catch((error: unknown) => {
      // The usual advice for a 401 is to sign in, which is what just failed.
      const isRefusal = error instanceof ApiError && error.status === 401;
      throw isRefusal ? new CommandError(error.message, EXIT.denied) : error;
    });
}
