import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

/** The prefix says what a secret is for, to people and to secret scanners. */
export function newSecret(prefix = ''): string {
  return prefix + randomBytes(32).toString('base64url');
}

/** Random secrets are too long to guess, so a fast hash is enough to store them by. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function secretsMatch(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(hashSecret(given)), Buffer.from(hashSecret(expected)));
}
