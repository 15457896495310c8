import { hash, verify } from '@node-rs/argon2';
import { Refusal } from '../http/refusal';

// zxcvbn's scale runs from 0, within a thousand guesses, to 4, beyond ten thousand million.
const LOWEST_ACCEPTED_SCORE = 2;
const STRONG_SCORE = 4;
// Rating takes time that grows steeply with length, and the start settles it.
const RATED_LENGTH = 64;

// The same passphrase can be typed as different code points on different keyboards.
const normal = (password: string): string => password.normalize('NFKC');

export interface StoredPassword {
  passwordHash: string;
  passwordIsStrong: boolean;
}

async function rate(password: string, username: string): Promise<number> {
  const { zxcvbn, zxcvbnOptions } = await import('@zxcvbn-ts/core');
  const { dictionary, adjacencyGraphs } = await import('@zxcvbn-ts/language-common');
  if (!zxcvbnOptions.dictionary.passwords)
    zxcvbnOptions.setOptions({ dictionary, graphs: adjacencyGraphs });
  return zxcvbn(password.slice(0, RATED_LENGTH), [username, 'parapet']).score;
}

/** Refuses one that is easy to guess. Argon2id, with the library's defaults: 19 MiB and two passes. */
export async function choosePassword(password: string, username: string): Promise<StoredPassword> {
  const score = await rate(normal(password), username);
  if (score < LOWEST_ACCEPTED_SCORE) {
    throw Refusal.invalid({
      password: ['This passphrase is too easy to guess. Try a few unrelated words.'],
    });
  }
  return { passwordHash: await hash(normal(password)), passwordIsStrong: score >= STRONG_SCORE };
}

/** Takes as long without a hash, so that the time does not tell which users exist. */
export async function passwordMatches(password: string, stored: string | null): Promise<boolean> {
  if (stored) return verify(stored, normal(password));
  await hash(normal(password));
  return false;
}
