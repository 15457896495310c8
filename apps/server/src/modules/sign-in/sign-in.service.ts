import { Injectable } from '@nestjs/common';
import type { Peer } from '../../platform/access/peer';
import { Sessions, type OpenedSession, type Proof } from '../../platform/access/sessions';
import { Users, type Account } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { LoginAttempts } from './login-attempts';
import { SecurityEvents } from './security-events';
import { LoginAttemptRow } from './sign-in.entity';
import { strangerScope, visitorScope } from './visitor';

/** Where every way of signing in ends, well or badly. */
@Injectable()
export class SignInService {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly attempts: LoginAttempts,
    private readonly events: SecurityEvents,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  /** Opens a session for someone who has proved who they are. */
  async complete(
    outer: Transaction,
    proven: Account,
    proof: Proof,
    peer: Peer,
  ): Promise<OpenedSession> {
    const tx = outer.within(visitorScope(proven.name, peer, proven.id));
    const user = await this.users.get(tx, proven.id);
    if (user.status !== 'active' || user.passwordHash !== proven.passwordHash) {
      throw Refusal.unauthenticated('This account was disabled or reset');
    }
    const draft = await this.attempts.draft(user.name, user, proof.method, peer);
    const attempt = { ...draft, success: true, reason: null };
    const risk = await this.attempts.assessRisk(tx, attempt);
    await tx.of(LoginAttemptRow).insert(attempt);
    if (risk.riskSignals.includes('new_country')) await this.events.newCountry(tx, attempt);
    this.live.changed(tx, ['loginAttempts'], user);
    const { ipAddress, userAgent, device, country } = attempt;
    const { method, secondFactor } = proof;
    return this.sessions.open(tx, user, {
      ipAddress,
      userAgent,
      device,
      country,
      method,
      secondFactor,
      ...risk,
    });
  }

  /** Records a failure, whether or not its draft was stored. */
  fail(draft: LoginAttemptRow, reason: string): Promise<void> {
    const attempt = { ...draft, reason };
    return this.database.write(strangerScope(attempt), async (tx) => {
      const table = tx.of(LoginAttemptRow);
      if ((await table.update({ id: attempt.id }, { reason })) === 0) await table.insert(attempt);
      const target = { ...attempt, id: attempt.userId, name: attempt.username };
      await this.audit.record(tx, 'session.sign-in-failed', target, {
        method: attempt.method,
        reason,
      });
      await this.events.afterFailure(tx, attempt);
      this.live.changed(tx, ['loginAttempts', 'accessSummary'], attempt);
    });
  }
}
