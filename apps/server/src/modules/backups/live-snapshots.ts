import { mkdir, rm } from 'node:fs/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { Audit } from '../../platform/audit/audit';
import { HostRequest, requestFolder } from '../../platform/backup/host-requests';
import { RemovalHold } from '../../platform/backup/removal-hold';
import { withSnapshot, type UseArchive } from '../../platform/backup/snapshot';
import { Config } from '../../platform/config/config';
import { InstallKey } from '../../platform/config/install-key';
import { VERSION } from '../../platform/config/version';
import { Database } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { EventStore } from '../../platform/event-store/event-store';
import { Clock } from '../../platform/time/clock';
import { Routines } from '../../platform/time/routines';

/** Backs up the stores while the server works on them. */
@Injectable()
export class LiveSnapshots implements OnModuleInit {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly events: EventStore,
    private readonly key: InstallKey,
    private readonly hold: RemovalHold,
    private readonly organisations: Organisations,
    private readonly audit: Audit,
    private readonly clock: Clock,
    private readonly routines: Routines,
  ) {}

  async onModuleInit(): Promise<void> {
    const { demo, dataDir } = this.config;
    if (demo) return;
    await rm(requestFolder(dataDir), { recursive: true, force: true });
    await mkdir(requestFolder(dataDir), { mode: 0o700 });
    this.routines.every('backup requests', SECOND / 2, (signal) => this.answerHost(signal));
  }

  take<T>(signal: AbortSignal, consume: UseArchive<T>): Promise<T> {
    const { config, events, key } = this;
    const { writer: records, migrations } = this.database.connections;
    const stores = { config, version: VERSION, records, migrations, events, key };
    return this.hold.during(() => withSnapshot(stores, { now: this.clock.now(), signal }, consume));
  }

  /** In the operator's audit trail. */
  async record(scope: Scope, action: string, name: string): Promise<void> {
    const { id: organisationId } = await this.organisations.operator();
    await this.database.write(organisationScope(organisationId, scope), (tx) =>
      this.audit.record(tx, action, { id: null, name, organisationId }),
    );
  }

  private async answerHost(signal: AbortSignal): Promise<void> {
    for (const request of await HostRequest.waiting(this.config.dataDir)) {
      await request.answer(async (consume) => {
        await this.record(SYSTEM_SCOPE, 'backup.export', "A backup asked for on the server's host");
        await this.take(signal, consume);
      });
    }
  }
}
