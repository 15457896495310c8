import { Injectable } from '@nestjs/common';
import {
  hasSecondFactor,
  type Credentials,
  type Enrolled,
  type PasskeyAnswer,
} from '@parapet/core';
import type { Caller } from '../../platform/access/caller';
import { Sessions } from '../../platform/access/sessions';
import type { StoredPassword } from '../../platform/access/passwords';
import { Users, type Account } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { organisationScope, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { OneTimeCodes } from './one-time-codes';
import { Passkeys } from './passkeys';

/** A user acting on their own account, whichever organisation they have chosen. */
export interface Owner {
  caller: Caller;
  scope: Scope;
}

const homeOf = ({ caller, scope }: Owner): Scope => organisationScope(caller.home.id, scope);

@Injectable()
export class CredentialsService {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly passkeys: Passkeys,
    private readonly codes: OneTimeCodes,
    private readonly audit: Audit,
  ) {}

  async describe(owner: Owner): Promise<Credentials> {
    const records = this.database.read(homeOf(owner));
    const { id, totp, passwordHash } = await this.users.get(records, owner.caller.id);
    return {
      password: passwordHash !== null,
      totp,
      passkeys: await this.passkeys.of(records, id),
      recoveryCodesLeft: await this.codes.recoveryCodesLeft(records, id),
    };
  }

  setPassword(owner: Owner, password: StoredPassword): Promise<void> {
    return this.change(owner, 'password.change', async (tx, user) => {
      await this.users.change(tx, user, password);
      await this.sessions.endAllOf(tx, user, { except: owner.caller.session?.id });
    });
  }

  async beginPasskey(owner: Owner): Promise<{ challenge: string }> {
    const records = this.database.read(homeOf(owner));
    return this.passkeys.creationOptions(records, await this.users.get(records, owner.caller.id));
  }

  async addPasskey(owner: Owner, name: string, answer: PasskeyAnswer): Promise<Enrolled> {
    const passkey = await this.passkeys.verifyCreation(owner.caller.id, answer);
    return this.change(owner, 'passkey.add', async (tx, user) => {
      await this.passkeys.add(tx, user, name, passkey);
      return this.setFactors(tx, user, { passkeys: user.passkeys + 1 });
    });
  }

  async removePasskey(owner: Owner, id: string): Promise<void> {
    await this.change(owner, 'passkey.remove', async (tx, user) => {
      await this.passkeys.remove(tx, user.id, id);
      await this.setFactors(tx, user, { passkeys: user.passkeys - 1 });
    });
  }

  addTotp(owner: Owner, ticket: string, code: string): Promise<Enrolled> {
    return this.change(owner, 'totp.add', async (tx, user) => {
      await this.codes.addTotp(tx, user, ticket, code);
      return this.setFactors(tx, user, { totp: true });
    });
  }

  removeTotp(owner: Owner): Promise<void> {
    return this.change(owner, 'totp.remove', async (tx, user) => {
      if (!user.totp) throw Refusal.conflict('No authenticator app is set up');
      await this.codes.removeTotp(tx, user.id);
      await this.setFactors(tx, user, { totp: false });
    });
  }

  renewRecoveryCodes(owner: Owner): Promise<Enrolled> {
    return this.change(owner, 'recovery-codes.renew', async (tx, user) => {
      if (!hasSecondFactor(user))
        throw Refusal.conflict('Add a passkey or an authenticator app first');
      return { recoveryCodes: await this.codes.renewRecoveryCodes(tx, user.id) };
    });
  }

  /** Leaves a user with no way in and no session, for a reset or a recovery. */
  async clear(tx: Transaction, user: Account): Promise<Account> {
    for (const { id } of await this.passkeys.of(tx, user.id))
      await this.passkeys.remove(tx, user.id, id);
    await this.codes.removeTotp(tx, user.id);
    await this.codes.removeRecoveryCodes(tx, user.id);
    await this.sessions.endAllOf(tx, user);
    return this.users.change(tx, user, {
      passwordHash: null,
      passwordIsStrong: false,
      totp: false,
      passkeys: 0,
    });
  }

  private change<T>(
    owner: Owner,
    action: string,
    work: (tx: Transaction, user: Account) => Promise<T>,
  ): Promise<T> {
    return this.database.write(homeOf(owner), async (tx) => {
      const user = await this.users.get(tx, owner.caller.id);
      // Otherwise they could still come in after the provider had shut them out.
      if (user.singleSignOn)
        throw Refusal.conflict('Your identity provider manages how you sign in');
      await this.audit.record(tx, action, user);
      return work(tx, user);
    });
  }

  // Recovery codes come with the first second factor, and go with the last.
  private async setFactors(
    tx: Transaction,
    user: Account,
    factors: { totp?: boolean; passkeys?: number },
  ): Promise<Enrolled> {
    const changed = await this.users.change(tx, user, factors);
    if (!hasSecondFactor(changed)) await this.codes.removeRecoveryCodes(tx, user.id);
    return {
      recoveryCodes: hasSecondFactor(user) ? [] : await this.codes.renewRecoveryCodes(tx, user.id),
    };
  }
}
