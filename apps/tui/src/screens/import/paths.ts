import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { NO_SUGGESTIONS, type Suggestions } from '../../ui/use-completion';

const MOST_SUGGESTED = 100;

/** As a shell would take it: `~` is the home folder, and a file dragged in may come in quotes. */
export function pathOf(typed: string): string {
  const bare = typed.trim().replace(/^(["'])(.*)\1$/s, '$2');
  return resolve(bare.replace(/^~(?=$|[/\\])/, () => homedir()));
}

async function isFolder(folder: string, entry: Dirent): Promise<boolean> {
  const target = entry.isSymbolicLink()
    ? await stat(join(folder, entry.name)).catch(() => entry)
    : entry;
  return target.isDirectory();
}

/** The names that begin as the last part of a path does. Hidden ones come only after a dot. */
export async function suggestPaths(before: string): Promise<Suggestions> {
  const start = Math.max(before.lastIndexOf('/'), before.lastIndexOf(sep)) + 1;
  const typed = before.slice(start).toLowerCase();
  const folder = pathOf(before.slice(0, start));
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return NO_SUGGESTIONS;
  const matching = entries
    .filter(({ name }) => name.toLowerCase().startsWith(typed) && (typed || !name.startsWith('.')))
    .toSorted((one, other) => (one.name < other.name ? -1 : 1))
    .slice(0, MOST_SUGGESTED);
  const names = await Promise.all(
    matching.map(async (entry) => entry.name + ((await isFolder(folder, entry)) ? sep : '')),
  );
  return { start, options: names.map((name) => ({ label: name, text: name })) };
}
