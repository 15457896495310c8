import { messageOf } from '@parapet/core';
import type { Config } from '../config/config';
import { readMarker } from '../config/data-folder';
import { InstallKey } from '../config/install-key';
import { StartupError } from '../config/startup-error';
import { VERSION } from '../config/version';
import type { Schema } from '../database/connections';
import { BackupFolder } from './backup-folder';
import { withSnapshot } from './snapshot';

const UPGRADE_BACKUPS_KEPT = 3;

/** Returns the backup's path, or null where there is nothing to migrate or nothing to lose. */
export async function backUpBeforeMigrating(
  config: Config,
  { records, known, applied }: Schema,
  now: Date,
): Promise<string | null> {
  if (config.demo || applied.length === 0 || applied.length === known.length) return null;
  const folder = new BackupFolder(config);
  const label = `upgrade-${applied.length}` as const;
  try {
    const version = readMarker(config)?.version ?? VERSION;
    const key = InstallKey.find(config);
    const stores = { config, version, records, migrations: known, events: null, key };
    const id = await folder.add(label, now, (consume) => withSnapshot(stores, { now }, consume));
    // One for each schema, or restarting on a failing migration would push out the last good one.
    await folder.prune(id, 1, (backup) => backup.id.endsWith(label));
    await folder.prune(id, UPGRADE_BACKUPS_KEPT, ({ kind }) => kind === 'upgrade');
    return folder.pathOf(id);
  } catch (error) {
    throw new StartupError(
      `The database was not upgraded, because backing it up to ${folder.path} failed: ${messageOf(error)}\nPut that right, or name another folder in PARAPET_BACKUP_DIR.`,
    );
  }
}
