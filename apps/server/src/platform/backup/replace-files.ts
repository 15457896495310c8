import { existsSync } from 'node:fs';
import { chown, mkdir, mkdtemp, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { flushFolder } from '../blobs/blob-folder';
import { ENTRIES } from '../config/data-folder';

/** Root restoring into the server's folder would otherwise leave files that the server cannot read. */
export async function giveToOwnerOf(dataDir: string, path: string): Promise<void> {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = await stat(dataDir);
  const inside = (await stat(path)).isDirectory() ? await readdir(path, { recursive: true }) : [];
  for (const name of ['', ...inside]) await chown(join(path, name), uid, gid);
}

/**
 * Moves `names` aside and the contents of `incoming` in, and then runs `commit`. On any failure
 * everything is moved back. After a crash, what was set aside is still there, and stops a server.
 */
export async function replaceFiles(
  { dataDir, incoming, names }: { dataDir: string; incoming: string; names: string[] },
  commit: () => Promise<void>,
): Promise<void> {
  const setAside = join(dataDir, ENTRIES.replaced);
  await mkdir(setAside, { recursive: true, mode: 0o700 });
  const replaced = await mkdtemp(join(setAside, 'data-'));
  await flushFolder(dataDir);
  const moved: [string, string][] = [];
  async function move(from: string, to: string): Promise<void> {
    await rename(from, to);
    moved.push([from, to]);
  }
  try {
    for (const name of names.filter((entry) => existsSync(join(dataDir, entry)))) {
      await move(join(dataDir, name), join(replaced, name));
    }
    for (const name of await readdir(incoming))
      await move(join(incoming, name), join(dataDir, name));
    await flushFolder(dataDir);
    await commit();
  } catch (error) {
    for (const [from, to] of moved.reverse()) await rename(to, from);
    await rmdir(replaced);
    if ((await readdir(setAside)).length === 0) await rmdir(setAside);
    throw error;
  }
  await rm(setAside, { recursive: true });
}
