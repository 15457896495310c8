import { Injectable } from '@nestjs/common';
import { MINUTE, type SingleSignOnPurpose } from '@parapet/core';
import { LessThan, MoreThan } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { senderOf, type Peer } from '../../platform/access/peer';
import { hashSecret, newSecret } from '../../platform/access/secrets';
import { Audit } from '../../platform/audit/audit';
import { InstallKey } from '../../platform/config/install-key';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { strangerScope } from '../sign-in/visitor';
import type { Checks } from './relying-party';
import { RoundTripRow } from './single-sign-on.entity';

export const TRIP_LIFETIME = 10 * MINUTE;
const MAX_UNFINISHED_PER_SENDER = 60;
const APPROVAL_PURPOSE = 'single sign-on approval';

export interface RoundTrip {
  id: string;
  checks: Checks;
  next: string;
  approvalSecret: string | null;
  sameBrowser: boolean;
}

/** Remembers who left for the provider, so that each may come back once. */
@Injectable()
export class RoundTrips {
  constructor(
    private readonly database: Database,
    private readonly key: InstallKey,
    private readonly organisations: Organisations,
    private readonly audit: Audit,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('single sign-on trips', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(RoundTripRow).delete({ expiresAt: LessThan(clock.iso()) }),
      ),
    );
  }

  async begin(
    { next = '', approval }: SingleSignOnPurpose,
    browser: string,
    peer: Peer,
  ): Promise<Checks> {
    const [state, sender] = [newSecret(), senderOf(peer.ipAddress)];
    const { id: organisationId } = await this.organisations.operator();
    await this.database.write(strangerScope(peer), async (tx) => {
      const table = tx.of(RoundTripRow);
      const unfinished = await table.count({ sender, expiresAt: MoreThan(this.clock.iso()) });
      if (unfinished >= MAX_UNFINISHED_PER_SENDER) {
        throw Refusal.tooFast('unfinished sign-ins', TRIP_LIFETIME);
      }
      const { id } = await table.insert({
        stateHash: hashSecret(state),
        browserHash: hashSecret(browser),
        next,
        sealedApproval: approval ? this.key.seal(APPROVAL_PURPOSE, approval.secret) : null,
        used: false,
        sender,
        expiresAt: this.clock.iso(TRIP_LIFETIME),
      });
      const target = { id, name: 'Single sign-on', organisationId };
      await this.audit.record(tx, 'single-sign-on.start', target);
    });
    return this.checksOf(state);
  }

  /** Used up before it is judged: one trip, one try. */
  spend(state: string, browser: string): Promise<RoundTrip> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const table = tx.of(RoundTripRow);
      const open = {
        stateHash: hashSecret(state),
        used: false,
        expiresAt: MoreThan(this.clock.iso()),
      };
      const row = await table.findOne(open);
      if (!row || (await table.update(open, { used: true })) === 0) {
        const message = 'This sign-in has expired, was already used, or did not begin here';
        throw new Refusal(403, 'challenge_ended', message);
      }
      const { id, next, sealedApproval, browserHash } = row;
      return {
        id,
        next,
        checks: this.checksOf(state),
        approvalSecret: sealedApproval && (this.key.unseal(APPROVAL_PURPOSE, sealedApproval) ?? ''),
        sameBrowser: browserHash === hashSecret(browser),
      };
    });
  }

  /** One that ended well no longer counts against its sender, who may be a whole office. */
  async forget(tx: Transaction, { id }: RoundTrip): Promise<void> {
    await tx.of(RoundTripRow).delete({ id });
  }

  /** So that one provider's answer is never taken to another. */
  async forgetAll(tx: Transaction): Promise<void> {
    await tx.of(RoundTripRow).delete({});
  }

  private checksOf(state: string): Checks {
    return {
      state,
      nonce: this.key.sign('single sign-on nonce', state),
      codeVerifier: this.key.sign('single sign-on code verifier', state),
    };
  }
}
