import { Injectable } from '@nestjs/common';
import { DAY, MINUTE, type SignedIn, type User } from '@parapet/core';
import { LessThan, MoreThan } from 'typeorm';
import { Audit } from '../audit/audit';
import { Database, type Transaction } from '../database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../database/scope';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import { Retention } from '../time/retention';
import type { Caller } from './caller';
import { hashSecret, newSecret } from './secrets';
import { SessionRow } from './session.entity';
import { UserRow } from './user.entity';

export const SESSION_PREFIX = 'parapet_session_';
const SESSION_LIFETIME = 30 * DAY;
const IDLE_LIMIT = 7 * DAY;

/** Where a request came from. */
export interface Peer {
  ipAddress: string;
  userAgent: string;
}

export type OpenedSession = Required<SignedIn>;

@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    retention: Retention,
  ) {
    retention.register('sessions', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(SessionRow).delete({ expiresAt: LessThan(clock.iso()) }),
      ),
    );
  }

  async open(outer: Transaction, user: User, peer: Peer): Promise<OpenedSession> {
    const actor = { id: user.id, name: user.name, ipAddress: peer.ipAddress };
    const tx = outer.within({ ...organisationScope(user.organisationId), actor });
    const sessionToken = newSecret(SESSION_PREFIX);
    const now = this.clock.iso();
    const { expiresAt } = await tx.of(SessionRow).insert({
      ...peer,
      userId: user.id,
      secretHash: hashSecret(sessionToken),
      loginTime: now,
      lastActivity: now,
      expiresAt: this.clock.iso(SESSION_LIFETIME),
    });
    await tx.of(UserRow).update({ id: user.id }, { lastLogin: now });
    await this.audit.record(tx, 'session.sign-in', user);
    this.live.changed(tx, ['users']);
    return { success: true, userId: user.id, expiresAt, sessionToken };
  }

  /** The session that a secret opens, with its user; null once it has ended. */
  async resume(secret: string): Promise<{ id: string; user: UserRow } | null> {
    const records = this.database.read(SYSTEM_SCOPE);
    const session = await records.of(SessionRow).findOne({
      secretHash: hashSecret(secret),
      expiresAt: MoreThan(this.clock.iso()),
      lastActivity: MoreThan(this.clock.iso(-IDLE_LIMIT)),
    });
    if (!session) return null;
    const { id, userId, lastActivity } = session;
    if (lastActivity < this.clock.iso(-MINUTE)) {
      this.database.writeLater(SYSTEM_SCOPE, (tx) =>
        tx.of(SessionRow).update({ id }, { lastActivity: this.clock.iso() }),
      );
    }
    return { id, user: await records.of(UserRow).get(userId, 'user') };
  }

  async end({ sessionId, id, name, home }: Caller, scope: Scope): Promise<void> {
    if (!sessionId) return;
    await this.database.write(organisationScope(home.id, scope), async (tx) => {
      await tx.of(SessionRow).delete({ id: sessionId });
      await this.audit.record(tx, 'session.sign-out', { id, name, organisationId: home.id });
      this.live.accessChanged(tx);
    });
  }
}
