import { Injectable } from '@nestjs/common';
import {
  api,
  MINUTE,
  type Page,
  type PageQuery,
  type Risk,
  type Share,
  type SignedIn,
  type SignInMethod,
  type UserSession,
} from '@parapet/core';
import { LessThan, MoreThan, Not, type FindOptionsWhere } from 'typeorm';
import { Audit } from '../audit/audit';
import { Config } from '../config/config';
import { Database, type Transaction } from '../database/database';
import { mapPage } from '../database/paging';
import { SYSTEM_SCOPE, type Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import { Retention } from '../time/retention';
import type { Caller } from './caller';
import { withLocation, type Origin } from './peer';
import { hashSecret, newSecret } from './secrets';
import { SessionRow } from './session.entity';
import { Users, type Account } from './users';

export const SESSION_PREFIX = 'parapet_session_';
const ACTIVE_WITHIN = 5 * MINUTE;

/** How someone proved who they are. */
export interface Proof {
  method: SignInMethod;
  secondFactor: boolean;
}

export type OpenedSession = Required<SignedIn>;

// An organisation's administrators manage its sessions; everyone manages their own.
function managedBy(caller: Caller, scope: Scope): FindOptionsWhere<SessionRow>[] {
  const administered = caller.grants
    .filter(({ id, role }) => role === 'admin' && scope.organisationIds.includes(id))
    // A token is good for its organisation alone, and the operator's staff reach beyond it.
    .filter(({ operator }) => !operator || caller.operator);
  return [{ userId: caller.id }, ...administered.map(({ id }) => ({ organisationId: id }))];
}

@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly users: Users,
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

  async open(tx: Transaction, user: Account, how: Origin & Proof & Risk): Promise<OpenedSession> {
    const sessionToken = newSecret(SESSION_PREFIX);
    const now = this.clock.iso();
    const { expiresAt, method, riskScore, riskSignals } = await tx.of(SessionRow).insert({
      ...how,
      organisationId: user.organisationId,
      userId: user.id,
      username: user.name,
      secretHash: hashSecret(sessionToken),
      loginTime: now,
      lastActivity: now,
      expiresAt: this.clock.iso(this.config.sessionLifetime),
    });
    await this.users.change(tx, user, { lastLogin: now });
    await this.audit.record(tx, 'session.sign-in', user, { method, riskScore, riskSignals });
    this.live.changed(tx, ['sessions'], user);
    return { success: true, userId: user.id, expiresAt, riskScore, riskSignals, sessionToken };
  }

  /** The session that a secret opens, with its user; null once it has ended. */
  async resume(secret: string): Promise<{ session: SessionRow; user: Account } | null> {
    const records = this.database.read(SYSTEM_SCOPE);
    const session = await records
      .of(SessionRow)
      .findOne({ ...this.unexpired(), secretHash: hashSecret(secret) });
    const user =
      session && (await this.users.find(records, { id: session.userId, status: 'active' }));
    if (!user) return null;
    if (session.lastActivity < this.clock.iso(-MINUTE)) {
      this.database.writeLater(SYSTEM_SCOPE, (tx) =>
        tx.of(SessionRow).update({ id: session.id }, { lastActivity: this.clock.iso() }),
      );
    }
    return { session, user };
  }

  async list(
    caller: Caller,
    scope: Scope,
    query: PageQuery & { whose: 'all' | 'mine' },
  ): Promise<Page<UserSession>> {
    const mine = query.whose === 'mine';
    const whose = mine ? [{ userId: caller.id }] : managedBy(caller, scope);
    const page = await this.database
      .read(mine ? { ...scope, organisationIds: [caller.home.id] } : scope)
      .of(SessionRow)
      .page(
        api.sessions.list,
        query,
        whose.map((where) => ({ ...where, ...this.unexpired() })),
      );
    return mapPage(page, (session) => ({
      ...withLocation(session),
      isActive: session.lastActivity > this.clock.iso(-ACTIVE_WITHIN),
      current: session.id === caller.session?.id,
    }));
  }

  /** Open sessions, and how many of them began with a second factor. */
  async security(scope: Scope): Promise<Share> {
    const table = this.database.read(scope).of(SessionRow);
    const open = this.unexpired();
    return {
      count: await table.count({ ...open, secondFactor: true }),
      of: await table.count(open),
    };
  }

  end(caller: Caller, scope: Scope, id: string): Promise<void> {
    // One's own session lies in one's own organisation, whichever is chosen.
    return this.database.write({ ...scope, organisationIds: 'all' }, async (tx) => {
      const allowed = managedBy(caller, scope).map((where) => ({ ...where, id }));
      const session = await tx.of(SessionRow).findOne(allowed);
      if (!session) throw Refusal.notFound(`session with the id ${id}`);
      await this.remove(tx, session, { id });
      const action = id === caller.session?.id ? 'session.sign-out' : 'session.terminate';
      await this.audit.record(tx, action, { ...session, name: session.username });
    });
  }

  /** For a session whose cookie another has just replaced. */
  endReplaced(secret: string): Promise<void> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const session = await tx.of(SessionRow).findOne({ secretHash: hashSecret(secret) });
      if (session) await this.remove(tx, session, { id: session.id });
    });
  }

  endAllOf(tx: Transaction, user: Account, { except = '' } = {}): Promise<void> {
    return this.remove(tx, user, { userId: user.id, id: Not(except) });
  }

  private async remove(
    tx: Transaction,
    owner: { organisationId: string },
    where: FindOptionsWhere<SessionRow>,
  ): Promise<void> {
    await tx.of(SessionRow).delete(where);
    this.live.changed(tx, ['sessions', 'accessSummary'], owner);
    this.live.accessChanged(tx);
  }

  private unexpired(): FindOptionsWhere<SessionRow> {
    return {
      expiresAt: MoreThan(this.clock.iso()),
      lastActivity: MoreThan(this.clock.iso(-this.config.sessionIdleLimit)),
    };
  }
}
