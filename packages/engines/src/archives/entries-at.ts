import { stat } from 'node:fs/promises';
import type { ReadReport } from '../text/read-report';
import type { FileEntry } from './entry';
import { filesUnder } from './folder';
import { fileBytes, isArchive, reportUnreadable, walkArchive } from './walk';

/** A file, or those in a folder or an archive, `except` those of some names. */
export async function* entriesAt(
  path: string,
  report: ReadReport,
  except?: ReadonlySet<string>,
): AsyncGenerator<FileEntry> {
  const given = await stat(path);
  const files = given.isDirectory()
    ? await filesUnder(path, (name, reason) => report.warn(`${name} ${reason}.`))
    : [{ path, modifiedAt: given.mtime }];
  for (const { path: name, modifiedAt } of files) {
    if (except?.has(name)) continue;
    // Looking into a pipe would use up its start.
    if (!((given.isFile() || given.isDirectory()) && (await isArchive(name)))) {
      yield { name, modifiedAt, bytes: fileBytes(name) };
      continue;
    }
    try {
      for await (const entry of walkArchive(name, report)) {
        const inner = `${name}/${entry.name}`;
        if (!except?.has(inner)) yield { ...entry, name: inner };
      }
    } catch (error) {
      if (name === path) throw error;
      reportUnreadable(report, name, error);
    }
  }
}
