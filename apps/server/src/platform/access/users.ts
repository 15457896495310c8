import { Injectable } from '@nestjs/common';
import {
  api,
  DAY,
  type InvitedUser,
  type Page,
  type PageQuery,
  type Role,
  type User,
} from '@parapet/core';
import { IsNull, MoreThan, Not } from 'typeorm';
import { Audit } from '../audit/audit';
import { Config } from '../config/config';
import { Database, type Records, type Transaction } from '../database/database';
import { mapPage } from '../database/paging';
import { currentOrganisation, SYSTEM_SCOPE, type Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import { grantFor, type Caller } from './caller';
import { nameKey } from './name-key';
import { passwordMatches } from './passwords';
import { hashSecret, newSecret } from './secrets';
import { UserRow } from './user.entity';

const INVITATION_LIFETIME = 7 * DAY;

type NewUser = Pick<UserRow, 'organisationId' | 'name' | 'role' | 'clearance'> &
  Partial<Pick<UserRow, 'passwordHash' | 'invitationHash' | 'invitationExpiresAt'>>;

function toUser(row: UserRow): User {
  const { id, organisationId, name, role, clearance, lastLogin, createdAt } = row;
  const status = row.invitationHash ? 'invited' : 'active';
  return {
    id,
    organisationId,
    name,
    polipusUserId: name,
    role,
    clearance,
    status,
    lastLogin,
    createdAt,
  };
}

@Injectable()
export class Users {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<User>> {
    return mapPage(await this.database.read(scope).of(UserRow).page(api.users.list, query), toUser);
  }

  async findByName(records: Records, name: string): Promise<User | null> {
    const row = await records.of(UserRow).findOne({ nameKey: nameKey(name) });
    return row && toUser(row);
  }

  /** The user of that name, if there is one, and whether the passphrase is theirs. */
  async checkPassword(name: string, password: string): Promise<{ user: User | null; ok: boolean }> {
    const table = this.database.read(SYSTEM_SCOPE).of(UserRow);
    const row = await table.findOne({ nameKey: nameKey(name) });
    const ok = await passwordMatches(password, row?.passwordHash ?? null);
    return { user: row && toUser(row), ok };
  }

  async hasAdministrator(records: Records, organisationId: string): Promise<boolean> {
    const able = { organisationId, role: 'admin' as const, passwordHash: Not(IsNull()) };
    return (await records.of(UserRow).count(able)) > 0;
  }

  async create(tx: Transaction, user: NewUser): Promise<User> {
    if (await this.findByName(tx.within(SYSTEM_SCOPE), user.name)) {
      const message = `There is already a user called ${user.name}`;
      throw Refusal.conflict(message, { name: [message] });
    }
    const row = await tx.of(UserRow).insert({
      passwordHash: null,
      invitationHash: null,
      invitationExpiresAt: null,
      ...user,
      nameKey: nameKey(user.name),
      lastLogin: null,
      createdAt: this.clock.iso(),
    });
    await this.audit.record(tx, 'user.create', row, { role: row.role });
    this.live.changed(tx, ['users'], row);
    return toUser(row);
  }

  async invite(caller: Caller, scope: Scope, name: string, role: Role): Promise<InvitedUser> {
    const organisationId = currentOrganisation(scope);
    if (grantFor(caller, organisationId).operator && !caller.operator) {
      throw Refusal.forbidden(
        "The operator's users see every organisation, so a token for one cannot add them",
      );
    }
    const secret = newSecret();
    const invitationExpiresAt = this.clock.iso(INVITATION_LIFETIME);
    const user = await this.database.write(scope, (tx) =>
      this.create(tx, {
        organisationId,
        name,
        role,
        clearance: 'unclassified',
        invitationHash: hashSecret(secret),
        invitationExpiresAt,
      }),
    );
    return {
      ...user,
      invitationLink: `${this.config.publicUrl}/invite#${secret}`,
      invitationExpiresAt,
    };
  }

  async acceptInvitation(tx: Transaction, secret: string, passwordHash: string): Promise<User> {
    const row = await tx.of(UserRow).findOne({
      invitationHash: hashSecret(secret),
      invitationExpiresAt: MoreThan(this.clock.iso()),
    });
    if (!row) {
      throw Refusal.forbidden('This invitation was used or has expired. Ask for a new one.');
    }
    const accepted = { passwordHash, invitationHash: null, invitationExpiresAt: null };
    await tx.of(UserRow).update({ id: row.id }, accepted);
    return toUser({ ...row, ...accepted });
  }
}
