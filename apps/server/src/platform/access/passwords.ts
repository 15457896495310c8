import { hash, verify } from '@node-rs/argon2';

// The same passphrase can be typed as different code points on different keyboards.
const normal = (password: string): string => password.normalize('NFKC');

/** Argon2id, with the library's defaults: 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(normal(password));
}

/** Takes as long without a hash, so that the time does not tell which users exist. */
export async function passwordMatches(password: string, stored: string | null): Promise<boolean> {
  if (stored) return verify(stored, normal(password));
  await hashPassword(password);
  return false;
}
