import type { Sample } from '../../readers/reader';

const HASH_AND_EVENT = /^[\da-f]{32},[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A feed's `hashes.csv`, which looks like a list of MD5s but holds a digest of each attribute. */
export function isFeedIndex({ lines }: Sample): boolean {
  return lines.length > 0 && lines.every((line) => HASH_AND_EVENT.test(line));
}
