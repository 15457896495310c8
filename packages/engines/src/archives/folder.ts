import { access, constants, readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';

export interface FoundFile {
  path: string;
  size: number;
  modifiedAt: Date;
}

/** Every file under a folder, hidden ones only if asked. One that cannot be opened stops no other. */
export async function filesUnder(
  folder: string,
  onUnreadable: (path: string, reason: string) => void,
  withHidden = false,
  /** Stops links that lead in a circle. */
  visited = new Set<string>(),
): Promise<FoundFile[]> {
  const real = await realpath(folder);
  if (visited.has(real)) return [];
  visited.add(real);
  const found: FoundFile[][] = [];
  for (const name of (await readdir(folder)).sort()) {
    if (!withHidden && name.startsWith('.')) continue;
    const path = join(folder, name);
    try {
      const entry = await stat(path);
      await access(path, constants.R_OK);
      if (entry.isDirectory())
        found.push(await filesUnder(path, onUnreadable, withHidden, visited));
      else if (entry.isFile()) found.push([{ path, size: entry.size, modifiedAt: entry.mtime }]);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      onUnreadable(path, code === 'EACCES' ? 'may not be read' : `cannot be opened (${code})`);
    }
  }
  return found.flat();
}
