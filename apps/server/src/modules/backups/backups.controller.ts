import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { Controller } from '@nestjs/common';
import {
  api,
  DEMO_HAS_NO_BACKUPS,
  messageOf,
  type Backup,
  type BackupStatus,
  type Page,
} from '@parapet/core';
import { Config } from '../../platform/config/config';
import { Log } from '../../platform/config/log';
import type { Scope } from '../../platform/database/scope';
import { attach } from '../../platform/http/attachment';
import { Refusal } from '../../platform/http/refusal';
import { Input, Route, type Call } from '../../platform/http/route';
import { KeptBackups } from './kept-backups';
import { LiveSnapshots } from './live-snapshots';
import { BackupScheduleService } from './schedule.service';

@Controller()
export class BackupsController {
  constructor(
    private readonly config: Config,
    private readonly kept: KeptBackups,
    private readonly schedule: BackupScheduleService,
    private readonly snapshots: LiveSnapshots,
    private readonly log: Log,
  ) {}

  @Route(api.backups.list)
  list(@Input() { scope, query }: Call<typeof api.backups.list>): Promise<Page<Backup>> {
    return this.kept.list(scope, query);
  }

  @Route(api.backups.start)
  async start(@Input() { scope }: Call<typeof api.backups.start>): Promise<BackupStatus> {
    this.refuseDemo();
    await this.kept.start(scope);
    return this.kept.status();
  }

  @Route(api.backups.take)
  async take(@Input() { scope, reply }: Call<typeof api.backups.take>): Promise<Readable> {
    this.requireEverything(scope);
    const gone = new AbortController();
    reply.raw.once('close', () => gone.abort());
    await this.snapshots.record(scope, 'backup.export', 'A new backup');
    return new Promise((resolve, reject) => {
      const sending = this.snapshots.take(gone.signal, (archive) => {
        attach(reply, 'parapet-backup.tar.gz', api.backups.take.download);
        resolve(archive);
        return finished(archive);
      });
      sending.catch((err: unknown) => {
        if (!gone.signal.aborted) this.log.warn({ err }, 'A backup failed');
        reject(new Refusal(500, 'backup_failed', `The backup failed: ${messageOf(err)}`));
      });
    });
  }

  @Route(api.backups.get)
  get(@Input() { scope, params }: Call<typeof api.backups.get>): Promise<Backup> {
    this.requireEverything(scope);
    return this.kept.get(params.id);
  }

  @Route(api.backups.download)
  async download(@Input() call: Call<typeof api.backups.download>): Promise<Readable> {
    const { id, file, size } = await this.get(call);
    await this.snapshots.record(call.scope, 'backup.export', file);
    attach(call.reply.header('content-length', size), file, api.backups.take.download);
    return createReadStream(this.kept.folder.pathOf(id));
  }

  @Route(api.backups.status)
  status(): Promise<BackupStatus> {
    this.refuseDemo();
    return this.kept.status();
  }

  @Route(api.backups.schedule)
  async edit(@Input() { scope, body }: Call<typeof api.backups.schedule>): Promise<BackupStatus> {
    this.refuseDemo();
    await this.schedule.edit(scope, body);
    return this.kept.status();
  }

  private requireEverything({ clearance }: Scope): void {
    this.refuseDemo();
    if (clearance === 'top_secret') return;
    throw Refusal.forbidden('A backup holds everything, so it needs the highest clearance');
  }

  private refuseDemo(): void {
    if (this.config.demo) throw Refusal.forbidden(DEMO_HAS_NO_BACKUPS);
  }
}
