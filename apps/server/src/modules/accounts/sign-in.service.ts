import { Injectable } from '@nestjs/common';
import type { User } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { hashPassword } from '../../platform/access/passwords';
import { Sessions, type OpenedSession, type Peer } from '../../platform/access/sessions';
import { Users } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';

/** For what someone does before they have a session. */
export function visitorScope(name: string, { ipAddress }: Peer): Scope {
  return { ...SYSTEM_SCOPE, actor: { id: null, name, ipAddress } };
}

@Injectable()
export class SignInService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly audit: Audit,
  ) {}

  async withPassword(name: string, password: string, peer: Peer): Promise<OpenedSession> {
    if (this.config.demo) return this.asDemoUser(name, peer);
    const { user, ok } = await this.users.checkPassword(name, password);
    if (user && ok) {
      return this.database.write(SYSTEM_SCOPE, (tx) => this.sessions.open(tx, user, peer));
    }
    await this.recordFailure(user, peer);
    throw new Refusal(401, 'wrong_credentials', 'The username or passphrase is wrong');
  }

  async byInvitation(secret: string, password: string, peer: Peer): Promise<OpenedSession> {
    const passwordHash = await hashPassword(password);
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const user = await this.users.acceptInvitation(tx, secret, passwordHash);
      await this.audit.record(
        tx.within(visitorScope(user.name, peer)),
        'user.accept-invitation',
        user,
      );
      return this.sessions.open(tx, user, peer);
    });
  }

  // An unknown name is not kept: it is often a passphrase typed into the wrong field.
  private async recordFailure(user: User | null, peer: Peer): Promise<void> {
    const { id: organisationId } = await this.organisations.operator();
    const target = user ?? { id: null, name: 'An unknown user', organisationId };
    await this.database.write(visitorScope(target.name, peer), (tx) =>
      this.audit.record(tx, 'session.sign-in-failed', target),
    );
  }

  private async asDemoUser(name: string, peer: Peer): Promise<OpenedSession> {
    const { id: organisationId } = await this.organisations.operator();
    return this.database.write(visitorScope(name, peer), async (tx) => {
      const user =
        (await this.users.findByName(tx, name)) ??
        (await this.users.create(tx, {
          organisationId,
          name,
          role: 'admin',
          clearance: 'top_secret',
        }));
      return this.sessions.open(tx, user, peer);
    });
  }
}
