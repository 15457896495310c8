import { MINUTE } from '@parapet/core';
import { z } from 'zod';
import { Config, type ServeOptions } from '../../platform/config/config';
import { InstallKey, keyFile } from '../../platform/config/install-key';
import { StartupError } from '../../platform/config/startup-error';

export const RECOVERY_PREFIX = 'recover.';
export const RECOVERY_LIFETIME = 15 * MINUTE;

const recoverySchema = z.object({ name: z.string(), issuedAt: z.string() });
export type Recovery = z.infer<typeof recoverySchema>;

/**
 * A link that gives a locked-out user a new passphrase. Being able to read the install's key is the
 * proof, so it needs neither the database nor a running server.
 */
export function recoveryLink(name: string, options: ServeOptions, now = new Date()): string {
  const config = new Config(options);
  const key = InstallKey.find(config);
  if (!key) {
    throw new StartupError(
      `There is no ${keyFile(config)}. Run this on the server's host, as its user, with its --data or PARAPET_SECRET_KEY.`,
    );
  }
  const recovery: Recovery = { name, issuedAt: now.toISOString() };
  return `${config.publicUrl}/invite#${RECOVERY_PREFIX}${key.seal('recovery', JSON.stringify(recovery))}`;
}

export function readRecovery(key: InstallKey, secret: string): Recovery | null {
  const text = key.unseal('recovery', secret.slice(RECOVERY_PREFIX.length));
  return text ? recoverySchema.parse(JSON.parse(text)) : null;
}
