import { createReadStream } from 'node:fs';
import { MAX_SITES_AT_ONCE, messageOf } from '@parapet/core';
import {
  DamagedFile,
  KUMA_TABLES,
  readKumaDatabase,
  readSiteFile,
  siteFileText,
  type SiteFile,
} from '@parapet/engines';
import { DatabaseSync } from '@photostructure/sqlite';
import { defineTask } from '../../../platform/workers/task';

const MAX_ROWS = 10 * MAX_SITES_AT_ONCE;
const WITHOUT_WAL =
  'The database came without its -wal file. If Kuma was running when it was copied, its latest changes may be missing';

export interface SpooledFile {
  path: string;
  isDatabase: boolean;
  lacksWal: boolean;
}

/** Reads only plain tables, so that none of the file's own SQL runs, and never the heartbeats. */
function kumaTables(path: string): Record<string, unknown[]> {
  let database;
  try {
    database = new DatabaseSync(path, { readOnly: true });
    database.exec('PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON');
    const plain = database.prepare(
      `SELECT 1 FROM pragma_table_list WHERE type = 'table' AND name = ?`,
    );
    const tables: Record<string, unknown[]> = {};
    for (const name of KUMA_TABLES.filter((table) => plain.get(table))) {
      tables[name] = database.prepare(`SELECT * FROM "${name}" LIMIT ${MAX_ROWS + 1}`).all();
      if (tables[name].length > MAX_ROWS) throw new Error(`${name} has too many rows`);
    }
    return tables;
  } catch (error) {
    throw new DamagedFile(
      `The database cannot be read (${messageOf(error)}). Stop Kuma, and copy it again`,
    );
  } finally {
    database?.close();
  }
}

export const readSites = defineTask(
  'read-sites',
  async ({
    path,
    isDatabase,
    lacksWal,
    ownOnly,
  }: SpooledFile & { ownOnly: boolean }): Promise<SiteFile> => {
    if (!isDatabase) return readSiteFile(await siteFileText(createReadStream(path)), ownOnly);
    if (ownOnly) throw new DamagedFile('A database cannot be applied. Use `parapet site import`');
    return readKumaDatabase(kumaTables(path), lacksWal ? [WITHOUT_WAL] : []);
  },
);
