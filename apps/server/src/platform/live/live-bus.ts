import { Injectable } from '@nestjs/common';
import type { Classification, Push, Resource } from '@parapet/core';
import { Subject } from 'rxjs';
import type { Transaction } from '../database/database';

/** Who may hear of something. A row usually serves as it is; no organisation means everyone. */
export interface Audience {
  organisationId: string | null;
  classification?: Classification;
}

export type Announcement =
  | { kind: 'push'; push: Push; audience: Audience }
  | { kind: 'changed'; resources: Resource[]; audience: Audience }
  | { kind: 'access' };

/** Carries news from committed transactions to the connected clients. */
@Injectable()
export class LiveBus {
  readonly announcements = new Subject<Announcement>();

  /** Of several pushes of one type about one `data.id` in quick succession, only the last is sent. */
  publish(tx: Transaction, push: Push, audience: Audience = tx.scope): void {
    this.announce(tx, { kind: 'push', push, audience });
  }

  /** Tells clients to fetch these again, and sends them fresh metrics. Null: nothing to wait for. */
  changed(tx: Transaction, resources: Resource[], audience?: Audience): void;
  changed(tx: null, resources: Resource[], audience: Audience): void;
  changed(tx: Transaction | null, resources: Resource[], given?: Audience): void {
    const audience = given ?? tx?.scope;
    if (audience) this.announce(tx, { kind: 'changed', resources, audience });
  }

  /** Makes every open socket prove again who it is. */
  accessChanged(tx: Transaction): void {
    this.announce(tx, { kind: 'access' });
  }

  private announce(tx: Transaction | null, announcement: Announcement): void {
    if (tx) tx.afterCommit(() => this.announcements.next(announcement));
    else this.announcements.next(announcement);
  }
}
