import { formatDuration } from '@parapet/core';
import { RECOVERY_LIFETIME, recoveryLink, StartupError } from '@parapet/server';
import type { Context } from '../context';
import { CommandError } from '../exit';

export async function recover(
  { output }: Context,
  { name, ...options }: { name: string; data?: string; port: number },
): Promise<void> {
  try {
    const link = recoveryLink(name, options);
    const lifetime = formatDuration(RECOVERY_LIFETIME);
    output.note(`This link lasts ${lifetime} and works once. Using it replaces all of ${name}'s`);
    output.note('credentials: the passphrase, passkeys, authenticator app and recovery codes.');
    output.result({ name, link }, link);
  } catch (error) {
    throw error instanceof StartupError ? new CommandError(error.message) : error;
  }
}
