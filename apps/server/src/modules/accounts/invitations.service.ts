import { Injectable } from '@nestjs/common';
import { DAY, type InvitedUser } from '@parapet/core';
import { MoreThan } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { choosePassword } from '../../platform/access/passwords';
import type { Peer } from '../../platform/access/peer';
import { hashSecret, newSecret } from '../../platform/access/secrets';
import type { OpenedSession } from '../../platform/access/sessions';
import { Users, type Account } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { InstallKey } from '../../platform/config/install-key';
import { Database, type Records, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { CredentialsService } from '../credentials/credentials.service';
import { SignInService } from '../sign-in/sign-in.service';
import { visitorScope } from '../sign-in/visitor';
import { readRecovery, RECOVERY_LIFETIME, RECOVERY_PREFIX } from './recovery-link';

const INVITATION_LIFETIME = 7 * DAY;

const spent = (): Refusal =>
  Refusal.forbidden('This link was used or has expired. Ask for a new one.');

/** Links with which someone chooses their passphrase: invitations, and recovery from the host. */
@Injectable()
export class InvitationsService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly key: InstallKey,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly credentials: CredentialsService,
    private readonly signIns: SignInService,
    private readonly audit: Audit,
    private readonly clock: Clock,
  ) {}

  async issue(tx: Transaction, user: Account): Promise<InvitedUser> {
    const secret = newSecret();
    const invitationExpiresAt = this.clock.iso(INVITATION_LIFETIME);
    const invitation = { invitationHash: hashSecret(secret), invitationExpiresAt };
    const invited = await this.users.change(tx, user, { ...invitation, status: 'invited' });
    return {
      ...invited,
      invitationExpiresAt,
      invitationLink: `${this.config.publicUrl}/invite#${secret}`,
    };
  }

  async accept(secret: string, password: string, peer: Peer): Promise<OpenedSession> {
    const isRecovery = secret.startsWith(RECOVERY_PREFIX);
    const holder = (records: Records): Promise<Account> =>
      isRecovery ? this.recovering(records, secret) : this.invited(records, secret);
    const { id, name } = await holder(this.database.read(SYSTEM_SCOPE));
    const chosen = await choosePassword(password, name);
    return this.database.write(visitorScope(name, peer, id), async (tx) => {
      const cleared = await this.credentials.clear(tx, await holder(tx));
      const user = await this.users.change(tx, cleared, {
        ...chosen,
        status: 'active',
        externalId: null,
        invitationHash: null,
        invitationExpiresAt: null,
      });
      await this.audit.record(tx, isRecovery ? 'user.recover' : 'user.accept-invitation', user);
      return this.signIns.complete(tx, user, { method: 'invitation', secondFactor: false }, peer);
    });
  }

  private async invited(records: Records, secret: string): Promise<Account> {
    const user = await this.users.find(records, {
      status: 'invited',
      invitationHash: hashSecret(secret),
      invitationExpiresAt: MoreThan(this.clock.iso()),
    });
    if (!user) throw spent();
    return user;
  }

  // It works once, because using it sets a passphrase later than the link.
  private async recovering(records: Records, secret: string): Promise<Account> {
    const recovery = readRecovery(this.key, secret);
    if (!recovery || recovery.issuedAt < this.clock.iso(-RECOVERY_LIFETIME)) throw spent();
    const user = await this.users.findByName(records, recovery.name);
    if (!user) {
      const { id } = await this.organisations.operator();
      const names = (await this.users.administrators(records, id)).map(({ name }) => name);
      throw Refusal.notFound(
        `user called ${recovery.name}. The administrators are: ${names.join(', ')}`,
      );
    }
    if ((user.passwordSetAt ?? '') >= recovery.issuedAt) throw spent();
    return user;
  }
}
