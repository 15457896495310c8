import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { printableLines } from '../text/printable';
import type { Context } from './context';
import { CommandError, ReaderLeft } from './exit';

const decoder = new TextDecoder();

function shown(chunk: Uint8Array | string): string {
  return printableLines(
    typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true }),
  );
}

/**
 * Waits for a slow reader, and ends the command when there is no reader any more. A pipe gets every
 * byte as it is; a terminal is shown what it would otherwise obey.
 */
export async function toStandardOutput(chunk: Uint8Array | string): Promise<void> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
    process.stdout.write(process.stdout.isTTY ? shown(chunk) : chunk, resolve);
  });
  if (error) throw error.code === 'EPIPE' ? new ReaderLeft() : error;
}

/** Where a file is to be written. A link is followed, so that it is not what gets replaced. */
export async function destinationOf(context: Context, file: string): Promise<string> {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found && !found.isFile())
    throw new CommandError(`${file} is not a file. Name the file to write.`);
  if (found) await context.confirm(`Replace ${file}?`);
  const path = found ? realpathSync(file) : file;
  accessSync(dirname(path), constants.W_OK);
  return path;
}
