import { text } from 'node:stream/consumers';
import { ask, canPrompt } from './prompt';

/** Of `--key`: `-` reads it from standard input, and `--no-key` gives null. */
export async function givenKey(
  flag: string | false | undefined,
  what = 'Key',
): Promise<string | null | undefined> {
  if (flag === '-') return canPrompt() ? ask(`${what}: `, { secret: true }) : text(process.stdin);
  return flag === false ? null : flag;
}
