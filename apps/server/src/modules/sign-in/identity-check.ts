import { Injectable } from '@nestjs/common';
import { hasSecondFactor, type PasskeyAnswer } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { passwordMatches } from '../../platform/access/passwords';
import type { Peer } from '../../platform/access/peer';
import { Users, type Account } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { OneTimeCodes } from '../credentials/one-time-codes';
import { Passkeys } from '../credentials/passkeys';
import { LoginAttempts } from './login-attempts';
import { LoginAttemptRow } from './sign-in.entity';
import { SignInService } from './sign-in.service';
import { visitorScope } from './visitor';

export interface Proven {
  user: Account;
  secondFactor: boolean;
}

const wrongCredentials = (): Refusal =>
  new Refusal(401, 'wrong_credentials', 'The username or passphrase is wrong');

function secondFactorNeeded({ totp }: Account): Refusal {
  const message = totp
    ? 'Enter the code from your authenticator app, or a recovery code'
    : 'Sign in with your passkey, or enter a recovery code';
  return new Refusal(401, 'second_factor_needed', message);
}

function whyNot(user: Account | null, otherwise: string): string {
  if (!user) return 'No such user';
  return user.status === 'disabled' ? 'The user is disabled' : otherwise;
}

/** Judges whether someone is who they say. Strangers learn nothing of which users exist. */
@Injectable()
export class IdentityCheck {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly passkeys: Passkeys,
    private readonly codes: OneTimeCodes,
    private readonly attempts: LoginAttempts,
    private readonly signIns: SignInService,
    private readonly audit: Audit,
  ) {}

  /** Never with fewer factors than the user enrolled. */
  async byPassword(
    name: string,
    given: { password: string; code?: string },
    peer: Peer,
  ): Promise<Proven> {
    if (this.config.demo) return this.asDemoUser(name, peer);
    const { user, attempt } = await this.guessPassword(name, given.password, peer);
    const secondFactor = hasSecondFactor(user);
    if (secondFactor && given.code && !(await this.spendCode(user, given.code, peer))) {
      await this.signIns.fail(attempt, 'Wrong code');
      const message = 'That code is wrong, or was used before';
      throw new Refusal(401, 'wrong_code', message, { errors: { code: [message] } });
    }
    await this.withdraw(attempt);
    if (secondFactor && !given.code) throw secondFactorNeeded(user);
    return { user, secondFactor };
  }

  /** For a user who is already signed in. Guesses count like any others. */
  async confirmPassword(name: string, password: string, peer: Peer): Promise<void> {
    await this.withdraw((await this.guessPassword(name, password, peer)).attempt);
  }

  /** A passkey cannot be guessed, so no run of failures keeps its owner out. */
  async byPasskey(
    name: string,
    answer: PasskeyAnswer,
    challenge: string,
    peer: Peer,
  ): Promise<Proven> {
    const user = await this.users.findByName(this.database.read(SYSTEM_SCOPE), name);
    if (user?.status === 'active' && (await this.passkeys.signed(user.id, answer, challenge))) {
      return { user, secondFactor: true };
    }
    const attempt = await this.attempts.draft(name, user, 'passkey', peer);
    await this.signIns.fail(attempt, whyNot(user, 'The passkey was not accepted'));
    throw new Refusal(401, 'wrong_credentials', `That passkey does not sign in ${name}`);
  }

  /** Demo mode lets anyone in, under any name. */
  async asDemoUser(name: string, peer: Peer): Promise<Proven> {
    if (!this.config.demo) throw Refusal.forbidden('A simulated scan works only in demo mode');
    const { id: organisationId } = await this.organisations.operator();
    const administrator = { role: 'admin', clearance: 'top_secret', status: 'active' } as const;
    const user = await this.database.write(
      visitorScope(name, peer),
      async (tx) =>
        (await this.users.findByName(tx, name)) ??
        this.users.create(tx, { ...administrator, organisationId, name }),
    );
    return { user, secondFactor: false };
  }

  // Stored as a failure first, so that guesses sent all at once are each counted before any is judged.
  private async guessPassword(
    name: string,
    password: string,
    peer: Peer,
  ): Promise<{ user: Account; attempt: LoginAttemptRow }> {
    const user = await this.users.findByName(this.database.read(SYSTEM_SCOPE), name);
    const attempt = await this.attempts.draft(name, user, 'password', peer);
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      await this.attempts.refuseIfThrottled(tx, attempt);
      await tx.of(LoginAttemptRow).insert(attempt);
    });
    const matches = await passwordMatches(password, user?.passwordHash ?? null);
    if (matches && user?.status === 'active') return { user, attempt };
    await this.signIns.fail(attempt, whyNot(user, 'Wrong passphrase'));
    throw wrongCredentials();
  }

  private async withdraw({ id }: LoginAttemptRow): Promise<void> {
    await this.database.write(SYSTEM_SCOPE, (tx) => tx.of(LoginAttemptRow).delete({ id }));
  }

  private spendCode(user: Account, code: string, peer: Peer): Promise<boolean> {
    return this.database.write(visitorScope(user.name, peer, user.id), async (tx) => {
      const kind = await this.codes.spend(tx, user.id, code);
      if (kind === 'recovery') await this.audit.record(tx, 'recovery-code.use', user);
      return kind !== null;
    });
  }
}
