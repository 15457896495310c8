import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  api,
  messageOf,
  MINUTE,
  SECOND,
  type Backup,
  type BackupStatus,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { BackupFolder } from '../../platform/backup/backup-folder';
import { Config } from '../../platform/config/config';
import { Log } from '../../platform/config/log';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Routines, type Routine } from '../../platform/time/routines';
import { BackupRow } from './backup.entity';
import { LiveSnapshots } from './live-snapshots';
import { BackupScheduleService } from './schedule.service';

const LOOK_EVERY = 30 * SECOND;
const RETRY_AFTER = 30 * MINUTE;

/** Fills and prunes the backup folder. It is no job, because a restored job would run again. */
@Injectable()
export class KeptBackups implements OnModuleInit {
  readonly folder: BackupFolder;
  routine?: Routine;
  private requested = false;
  private running = false;
  private folderError: string | null = null;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly snapshots: LiveSnapshots,
    private readonly schedule: BackupScheduleService,
    private readonly routines: Routines,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {
    this.folder = new BackupFolder(config);
  }

  onModuleInit(): void {
    if (this.config.demo) return;
    this.routine = this.routines.every('backups', LOOK_EVERY, (signal) => this.turn(signal));
    this.routines.every('overdue backups', LOOK_EVERY, () => this.schedule.alertIfOverdue());
  }

  async status(): Promise<BackupStatus> {
    // Read first, so that a backup which ends meanwhile is not shown with the result before it.
    const running = this.running || this.requested;
    const { folder, folderError, config } = this;
    const place = { folder: folder.path, folderError, keyIncluded: !config.secretKey };
    return { ...(await this.schedule.get()), ...place, running };
  }

  list(scope: Scope, query: PageQuery): Promise<Page<Backup>> {
    return this.database.read(scope).of(BackupRow).page(api.backups.list, query);
  }

  async get(id: string): Promise<Backup> {
    const found = (await this.folder.list()).find((backup) => backup.id === id);
    if (!found) throw Refusal.notFound(`backup with the id ${id}`);
    return found;
  }

  async start(scope: Scope): Promise<void> {
    await this.snapshots.record(scope, 'backup.start', this.folder.path);
    this.requested = true;
    this.routine?.wake();
  }

  private async turn(signal: AbortSignal): Promise<void> {
    await this.schedule.alertIfOverdue();
    const row = await this.schedule.get();
    const resting = row.lastError && String(row.lastAttemptAt) > this.clock.iso(-RETRY_AFTER);
    const isDue = this.schedule.isDue(row) && !(row.alerted && resting);
    try {
      if (this.requested || isDue)
        await this.backUp(this.requested ? 'manual' : 'scheduled', signal);
      await this.refreshList();
    } finally {
      if (this.running) await this.announce(false);
    }
  }

  private async backUp(kind: 'manual' | 'scheduled', signal: AbortSignal): Promise<void> {
    const now = this.clock.now();
    await this.announce(true);
    try {
      const id = await this.folder.add(kind, now, (consume) =>
        this.snapshots.take(signal, consume),
      );
      const { keep } = await this.schedule.get();
      await this.folder.prune(id, keep, (backup) => backup.kind === kind);
      this.log.info({ file: this.folder.pathOf(id) }, 'Backed up');
      await this.schedule.succeeded(now.toISOString());
    } catch (err) {
      if (signal.aborted) return;
      this.log.warn({ err }, 'A backup failed');
      await this.schedule.failed(`Backing up to ${this.folder.path} failed: ${messageOf(err)}`);
    }
  }

  private announce(running: boolean): Promise<void> {
    this.running = running;
    if (running) this.requested = false;
    return this.database.write(SYSTEM_SCOPE, async (tx) => this.live.changed(tx, ['backups']));
  }

  // The folder is the truth: people copy files in and out, and a restore brings back an old list.
  private async refreshList(): Promise<void> {
    this.folderError = null;
    const found = await this.folder.list().catch((error: unknown) => {
      this.folderError = `The folder cannot be read: ${messageOf(error)}`;
    });
    if (!found) return;
    const known = await this.database.read(SYSTEM_SCOPE).of(BackupRow).find();
    const sizes = (backups: Backup[]): unknown =>
      new Map(backups.map(({ id, size }) => [id, size]));
    if (isDeepStrictEqual(sizes(found), sizes(known))) return;
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      await tx.of(BackupRow).delete({});
      await tx.of(BackupRow).insertAll(found);
      this.live.changed(tx, ['backups']);
    });
  }
}
