import { messageOf } from '@parapet/core';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const IS_WINDOWS = process.platform === 'win32';
const NOT_FOUND = 127;

/** The variable is a command line, such as `code --wait`, so a shell reads it, as for Git. */
async function runEditor(file: string): Promise<void> {
  const editor = process.env.VISUAL || process.env.EDITOR || (IS_WINDOWS ? 'notepad' : 'vi');
  const child = IS_WINDOWS
    ? spawn(`${editor} "${file}"`, { stdio: 'inherit', shell: true })
    : spawn('/bin/sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' });
  await once(child, 'exit');
  if (child.exitCode === NOT_FOUND) throw new Error(`There is no editor ${editor}. Set EDITOR`);
  if (child.exitCode !== 0)
    throw new Error(`${editor} ended with ${child.signalCode ?? `status ${child.exitCode}`}`);
}

/**
 * Has the user's editor change a text; the terminal must be lent to it. Where something was written
 * and cannot be taken, the file is kept and the error names it.
 */
export async function editInEditor(text: string): Promise<string> {
  const { readSmallText } = await import('../cli/site/setting-file');
  const folder = await mkdtemp(join(tmpdir(), 'parapet-'));
  const file = join(folder, 'text.md');
  await writeFile(file, text && `${text}\n`, { mode: 0o600 });
  const failure = await runEditor(file).then(() => undefined, messageOf);
  const edited = await readSmallText(file).catch((error: unknown) => {
    throw new Error(`${file} was not taken: ${messageOf(error)}`);
  });
  if (failure && edited !== text) throw new Error(`${failure}. What you wrote is in ${file}`);
  await rm(folder, { recursive: true, force: true });
  if (failure) throw new Error(failure);
  return edited;
}
