import { createInterface } from 'node:readline';
import { printable } from '../text/printable';
import { CommandError, EXIT } from './exit';

export const canPrompt = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks on standard error. A secret is edited as usual, with nowhere to echo to. */
export function ask(question: string, { secret = false } = {}): Promise<string> {
  const { stdin, stderr } = process;
  const lines = createInterface({
    input: stdin,
    output: secret ? undefined : stderr,
    terminal: true,
  });
  if (secret) stderr.write(printable(question));
  return new Promise((resolve, reject) => {
    const cancel = (): void => {
      stderr.write('\n');
      reject(new CommandError('Cancelled', EXIT.interrupted));
    };
    lines.once('close', cancel);
    lines.question(printable(question), (answer) => {
      lines.off('close', cancel).close();
      if (secret) stderr.write('\n');
      resolve(answer);
    });
  });
}
