import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { filesUnder, type FoundFile } from '@parapet/engines';

const STANDARD_INPUT = '-';

/** A path that the user gave. */
export interface Target {
  path: string;
  shown: string;
  isEmpty: boolean;
  /** Itself, or those under it. A pipe has none, since it can be read only once. */
  files: FoundFile[];
  /** What under it cannot be opened, as sentences. */
  unreadable: string[];
}

async function targetAt(path: string, shown: string, withHidden = false): Promise<Target> {
  const facts = await stat(path);
  const { size, mtime: modifiedAt } = facts;
  const unreadable: string[] = [];
  const own = facts.isFile() ? [{ path, size, modifiedAt }] : [];
  const files = facts.isDirectory()
    ? await filesUnder(path, (name, reason) => unreadable.push(`${name} ${reason}.`), withHidden)
    : own;
  return { path, shown, isEmpty: facts.isFile() && size === 0, files, unreadable };
}

export function shownName({ path, shown }: Target, name: string): string {
  return name.startsWith(path) ? shown + name.slice(path.length) : name;
}

/** Archives are read from their end, so standard input is put in a file for as long as the work takes. */
export async function withTargets<Result>(
  paths: readonly string[],
  withHidden: boolean,
  work: (targets: Target[]) => Promise<Result>,
): Promise<Result> {
  let folder: string | undefined;
  try {
    const targets: Target[] = [];
    for (const path of new Set(paths)) {
      if (path !== STANDARD_INPUT) {
        targets.push(await targetAt(path, path, withHidden));
        continue;
      }
      folder = await mkdtemp(join(tmpdir(), 'parapet-scan-'));
      await pipeline(process.stdin, createWriteStream(join(folder, 'input')));
      targets.push({
        ...(await targetAt(join(folder, 'input'), 'standard input')),
        isEmpty: false,
      });
    }
    return await work(targets);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
