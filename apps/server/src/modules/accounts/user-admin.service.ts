import { Injectable } from '@nestjs/common';
import {
  classificationsUpTo,
  JOB_PRESETS,
  type Classification,
  type InvitedUser,
  type NewUser,
  type User,
  type UserChanges,
} from '@parapet/core';
import { grantFor, type Caller } from '../../platform/access/caller';
import { Sessions } from '../../platform/access/sessions';
import { Users, type Account } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { currentOrganisation, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { CredentialsService } from '../credentials/credentials.service';
import { SecurityEvents } from '../sign-in/security-events';
import { InvitationsService } from './invitations.service';

/** Nobody hands out, or takes over, more than they hold themselves. */
function requireAuthority(caller: Caller, organisationId: string, clearance: Classification): void {
  if (grantFor(caller, organisationId).operator && !caller.operator) {
    throw Refusal.forbidden(
      "The operator's users see every organisation, so a token for one cannot manage them",
    );
  }
  if (!classificationsUpTo(caller.clearance).includes(clearance)) {
    throw Refusal.forbidden(`The clearance ${clearance} is above your own`);
  }
}

function checkExceptions(
  caller: Caller,
  user: Account,
  { organisationRoles = {} }: UserChanges,
): void {
  const ids = Object.keys(organisationRoles);
  if (ids.length > 0 && !grantFor(caller, user.organisationId).operator) {
    throw Refusal.invalid({
      organisationRoles: ["A client's user sees only their own organisation"],
    });
  }
  const stray = ids.find(
    (id) => !caller.grants.some((grant) => grant.id === id && !grant.operator),
  );
  if (stray) throw Refusal.invalid({ organisationRoles: [`${stray} is not the id of a client`] });
}

function statusAfter(user: Account, disabled: boolean | undefined): User['status'] {
  if (disabled === undefined) return user.status;
  if (disabled) return 'disabled';
  return user.invitationHash ? 'invited' : 'active';
}

/** What administrators do to other people's accounts. */
@Injectable()
export class UserAdminService {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly credentials: CredentialsService,
    private readonly invitations: InvitationsService,
    private readonly events: SecurityEvents,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  invite(caller: Caller, scope: Scope, given: NewUser): Promise<InvitedUser> {
    const preset = given.title && JOB_PRESETS[given.title];
    const {
      name,
      title = null,
      role = preset?.role ?? 'viewer',
      clearance = preset?.clearance ?? 'unclassified',
    } = given;
    const organisationId = currentOrganisation(scope);
    requireAuthority(caller, organisationId, clearance);
    return this.database.write(scope, async (tx) => {
      const user = await this.users.create(tx, {
        organisationId,
        name,
        title,
        role,
        clearance,
        status: 'invited',
      });
      return this.invitations.issue(tx, user);
    });
  }

  update(caller: Caller, scope: Scope, id: string, changes: UserChanges): Promise<User> {
    return this.manage(caller, scope, id, async (tx, before) => {
      const { disabled, ...fields } = changes;
      const preset = fields.title && JOB_PRESETS[fields.title];
      const {
        role = preset?.role ?? before.role,
        clearance = preset?.clearance ?? before.clearance,
      } = fields;
      requireAuthority(caller, before.organisationId, clearance);
      checkExceptions(caller, before, changes);

      const after = await this.users.change(tx, before, {
        ...fields,
        role,
        clearance,
        status: statusAfter(before, disabled),
      });
      if (disabled) await this.sessions.endAllOf(tx, after);
      await this.audit.record(tx, 'user.update', after, { ...changes, role, clearance });
      await this.events.privilegesChanged(tx, before, after);
      this.live.accessChanged(tx);
      this.live.changed(tx, ['session'], after);
      return after;
    });
  }

  reset(caller: Caller, scope: Scope, id: string): Promise<InvitedUser> {
    return this.manage(caller, scope, id, async (tx, user) => {
      if (user.id === caller.id)
        throw Refusal.conflict('Change your own credentials under your account');
      if (user.singleSignOn)
        throw Refusal.conflict(`The identity provider manages how ${user.name} signs in`);
      if (user.status === 'disabled') throw Refusal.conflict(`Enable ${user.name} first`);
      await this.audit.record(tx, 'user.reset', user);
      return this.invitations.issue(tx, await this.credentials.clear(tx, user));
    });
  }

  private manage<T>(
    caller: Caller,
    scope: Scope,
    id: string,
    work: (tx: Transaction, user: Account) => Promise<T>,
  ): Promise<T> {
    return this.database.write(scope, async (tx) => {
      const user = await this.users.get(tx, id);
      requireAuthority(caller, user.organisationId, user.clearance);
      const administrators = async (): Promise<number> =>
        (await this.users.administrators(tx, user.organisationId)).length;
      const guarded =
        grantFor(caller, user.organisationId).operator && (await administrators()) > 0;
      const result = await work(tx, user);
      if (guarded && (await administrators()) === 0) {
        throw Refusal.conflict(`${user.name} is the last administrator. Make another one first.`);
      }
      return result;
    });
  }
}
