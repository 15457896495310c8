import { Injectable } from '@nestjs/common';
import { SECOND, type PublicStatus } from '@parapet/core';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { SiteStates } from '../websites/site-states';
import { readStatus } from './read-status';
import { StatusPageRow } from './status-page.entity';

const FRESH_FOR = 10 * SECOND;

interface Snapshot {
  at: number;
  status: Promise<PublicStatus | null>;
}

/** However many strangers ask, a page is worked out once in ten seconds. */
@Injectable()
export class PublishedPages {
  private readonly snapshots = new Map<string, Snapshot>();

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly sites: SiteStates,
  ) {}

  /** One that is not published is refused just as one that does not exist. */
  async get(givenName: string): Promise<PublicStatus> {
    const [name, now] = [givenName.toLowerCase(), this.clock.now()];
    for (const [held, { at }] of this.snapshots)
      if (Math.abs(now.getTime() - at) >= FRESH_FOR) this.forget(held);
    const snapshot = this.snapshots.get(name) ?? {
      at: now.getTime(),
      status: this.read(name, now),
    };
    this.snapshots.set(name, snapshot);
    const status = await snapshot.status;
    if (status) return status;
    // Or made-up names would fill the memory.
    this.forget(name);
    throw Refusal.notFound('such status page');
  }

  forget(name: string): void {
    this.snapshots.delete(name);
  }

  private async read(name: string, now: Date): Promise<PublicStatus | null> {
    const pages = this.database.read(SYSTEM_SCOPE).of(StatusPageRow);
    const page = await pages.findOne({ name, published: true });
    return page && { ...(await readStatus(this.sites, page, now)), demo: this.config.demo };
  }
}
