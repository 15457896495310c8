import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { usernameSchema, type ProviderSettings } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import type { Peer } from '../../platform/access/peer';
import { Sessions } from '../../platform/access/sessions';
import { Users, type Account } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { LiveBus } from '../../platform/live/live-bus';
import { SecurityEvents } from '../sign-in/security-events';
import { visitorScope } from '../sign-in/visitor';
import { privilegesOf, type Privileges } from './privileges';
import type { ExternalIdentity } from './relying-party';

/** A refusal is returned, not thrown, so that the sessions which it ends stay ended. */
export type Admission =
  { user: Account } | { refusal: string; name?: string; user: Account | null };

/** Keeps the accounts of the provider's users in step with what it says of them. */
@Injectable()
export class ExternalUsers {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly events: SecurityEvents,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  async admit(
    { externalId, username, groups }: ExternalIdentity,
    { mappings, usernameClaim, groupsClaim }: ProviderSettings,
    peer: Peer,
  ): Promise<Admission> {
    const operator = await this.organisations.operator();
    const privileges = privilegesOf(groups ?? [], mappings, operator.id);
    const name = usernameSchema.safeParse(username).data;
    return this.database.write(visitorScope('The identity provider', peer), async (tx) => {
      const user = await this.users.find(tx, { externalId });
      const refuse = (refusal: string): Admission => ({ refusal, name, user });
      if (user?.status === 'disabled') return refuse('This account is disabled');
      if (!privileges) {
        if (user) await this.sessions.endAllOf(tx, user);
        return refuse(
          groups
            ? 'None of your groups at the identity provider gives access to Parapet'
            : `The identity provider named no groups for you in the claim "${groupsClaim}"`,
        );
      }
      if (user) return { user: await this.follow(tx, user, privileges) };
      if (!name) {
        return refuse(`The identity provider sent no usable name in the claim "${usernameClaim}"`);
      }
      if (await this.users.findByName(tx, name)) {
        return refuse(`Another account is already called ${name}, and accounts are never merged`);
      }
      const account = { ...privileges, name, externalId, status: 'active' } as const;
      return { user: await this.users.create(tx, account) };
    });
  }

  async endAllSessions(tx: Transaction): Promise<void> {
    for (const user of await this.users.external(tx)) await this.sessions.endAllOf(tx, user);
  }

  private async follow(tx: Transaction, before: Account, given: Privileges): Promise<Account> {
    if (isDeepStrictEqual(before, { ...before, ...given })) return before;
    const after = await this.users.change(tx, before, given);
    if (after.organisationId !== before.organisationId) {
      // Sessions belong to an organisation, and the one that is left should see its user go.
      await this.sessions.endAllOf(tx, before);
      await this.audit.record(tx, 'user.leave', before);
      this.live.changed(tx, ['users'], after);
    }
    await this.audit.record(tx, 'user.update', after, given);
    await this.events.privilegesChanged(tx, before, after);
    this.live.accessChanged(tx);
    this.live.changed(tx, ['session'], after);
    return after;
  }
}
