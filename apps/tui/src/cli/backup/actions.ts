import { setTimeout as sleep } from 'node:timers/promises';
import { backupFacts, backupsView } from '@parapet/api-client';
import { api, type BackupInterval, type BackupStatus } from '@parapet/core';
import type { Context } from '../context';
import { saveDownload } from '../download';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

const ASK_EVERY_MS = 250;

export const listBackups = listing(backupsView, backupsView.columns);

function show({ output }: Context, status: BackupStatus): ExitStatus {
  const fault = status.lastError ?? status.folderError;
  output.details(status, {
    title: 'Backups',
    summary: fault ?? undefined,
    fields: backupFacts(status),
  });
  return fault ? EXIT.failed : EXIT.done;
}

export async function schedule(
  context: Context,
  input: { every?: BackupInterval; at?: string; tz?: string; keep?: number },
): Promise<ExitStatus> {
  const { client } = context;
  if (Object.keys(input).length === 0) return show(context, await client.call(api.backups.status));
  const { tz: timeZone, ...rest } = input;
  show(context, await client.call(api.backups.schedule, { body: { ...rest, timeZone } }));
  return EXIT.done;
}

export async function backUpNow(context: Context): Promise<ExitStatus> {
  const { client, output } = context;
  const before = await client.call(api.backups.status);
  let status = await client.call(api.backups.start);
  while (status.running) {
    output.progress('Backing up…');
    await sleep(ASK_EVERY_MS);
    status = await client.call(api.backups.status);
  }
  const wasCutOff = status.lastAttemptAt === before.lastAttemptAt;
  return show(
    context,
    wasCutOff ? { ...status, lastError: 'The server restarted before it had finished.' } : status,
  );
}

export async function downloadBackup(
  context: Context,
  { backup, file }: { backup: string; file: string },
): Promise<void> {
  const { client } = context;
  const stored = await client.all(api.backups.list);
  const found = stored.find((each) => each.file === backup || each.id === backup);
  if (!found) throw new CommandError(`There is no "${backup}" in \`parapet backup list\``);
  const chunks = client.download(api.backups.download, { params: { id: found.id } });
  await saveDownload(context, chunks, { file, kind: 'backup' });
}
