import { Injectable } from '@nestjs/common';
import { JOB_PRESETS, type User } from '@parapet/core';
import { TOTP } from 'otpauth';
import { Organisations } from '../../../platform/access/organisations';
import { choosePassword } from '../../../platform/access/passwords';
import type { Peer } from '../../../platform/access/peer';
import { newSecret } from '../../../platform/access/secrets';
import { Users, type Account } from '../../../platform/access/users';
import { Config } from '../../../platform/config/config';
import { Database, type Transaction } from '../../../platform/database/database';
import { currentOrganisation, type Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { OneTimeCodes } from '../../credentials/one-time-codes';
import { LoginAttempts } from '../../sign-in/login-attempts';
import { SignInService } from '../../sign-in/sign-in.service';
import type { DemoPart } from '../demo-part';
import { VILLAINS } from '../logs/cast';

const CLIENT = 'Foxglove Nursery';
const GUESSES = 5;
const GUESSER: Peer = { ipAddress: VILLAINS.credentialStuffer, userAgent: 'python-requests/2.32' };
const ON_WINDOWS = 'Mozilla/5.0 (Windows NT 10.0; rv:128.0) Gecko/20100101 Firefox/128.0';
const ON_LINUX = 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0';

interface Member extends Pick<User, 'name' | 'title' | 'role' | 'clearance' | 'totp'> {
  peer: Peer;
  ofClient?: true;
  /** Someone tries their passphrase just before they first sign in. */
  guessedAt?: true;
}

const titled = (title: keyof typeof JOB_PRESETS): Pick<User, 'title' | 'role' | 'clearance'> => ({
  title,
  ...JOB_PRESETS[title],
});

const MEMBERS: Member[] = [
  {
    name: 'demo-analyst',
    ...titled('Security Analyst'),
    totp: true,
    peer: { ipAddress: '198.51.100.21', userAgent: ON_LINUX },
  },
  {
    name: 'demo-intelligence',
    ...titled('Intelligence Officer'),
    totp: true,
    peer: { ipAddress: '198.51.100.22', userAgent: 'Parapet terminal (jump-01)' },
  },
  {
    name: 'demo-viewer',
    title: null,
    role: 'viewer',
    clearance: 'unclassified',
    totp: false,
    guessedAt: true,
    peer: { ipAddress: '198.51.100.23', userAgent: ON_WINDOWS },
  },
  {
    name: 'demo-client-admin',
    title: null,
    role: 'admin',
    clearance: 'confidential',
    totp: false,
    ofClient: true,
    peer: { ipAddress: '192.0.2.40', userAgent: ON_WINDOWS },
  },
];

/** A few users and a client. They sign in again whenever their sessions would have lapsed. */
@Injectable()
export class DemoAccess implements DemoPart {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly codes: OneTimeCodes,
    private readonly attempts: LoginAttempts,
    private readonly signIns: SignInService,
    private readonly clock: Clock,
  ) {}

  async advance(demo: Scope): Promise<void> {
    const scope: Scope = { ...demo, organisationIds: 'all' };
    for (const member of MEMBERS) {
      const user =
        (await this.users.findByName(this.database.read(scope), member.name)) ??
        (await this.add(scope, member));
      const lapsed = (user.lastLogin ?? '') < this.clock.iso(-this.config.sessionIdleLimit);
      if (user.status !== 'active' || !lapsed) continue;
      if (member.guessedAt && !user.lastLogin) await this.guessAt(user);
      const proof = { method: 'password', secondFactor: user.totp } as const;
      await this.database.write(scope, (tx) => this.signIns.complete(tx, user, proof, member.peer));
    }
  }

  private async add(
    scope: Scope,
    { name, title, role, clearance, totp, ofClient }: Member,
  ): Promise<Account> {
    const organisationId = ofClient ? await this.clientId(scope) : currentOrganisation(scope);
    const password = await choosePassword(newSecret(), name);
    return this.database.write(scope, async (tx) => {
      const user = await this.users.create(tx, {
        organisationId,
        name,
        title,
        role,
        clearance,
        totp,
        status: 'active',
        ...password,
      });
      if (totp) await this.enrolAuthenticator(tx, user);
      return user;
    });
  }

  private async clientId(scope: Scope): Promise<string> {
    const known = (await this.organisations.all()).find(({ name }) => name === CLIENT);
    return (known ?? (await this.organisations.create(scope, CLIENT))).id;
  }

  private enrolAuthenticator(tx: Transaction, user: Account): Promise<void> {
    const { secret, ticket } = this.codes.offerTotp(user);
    const code = new TOTP({ secret }).generate({ timestamp: this.clock.now().getTime() });
    return this.codes.addTotp(tx, user, ticket, code);
  }

  private async guessAt(user: Account): Promise<void> {
    for (let made = 0; made < GUESSES; made += 1) {
      await this.signIns.fail(
        await this.attempts.draft(user.name, user, 'password', GUESSER),
        'Wrong passphrase',
      );
    }
  }
}
