import { Injectable } from '@nestjs/common';
import type { SingleSignOnPurpose } from '@parapet/core';
import type { Peer } from '../../platform/access/peer';
import type { OpenedSession } from '../../platform/access/sessions';
import type { Account } from '../../platform/access/users';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import type { Proven } from '../sign-in/identity-check';
import { LoginAttempts } from '../sign-in/login-attempts';
import { QrSignInService } from '../sign-in/qr-sign-in.service';
import { SignInService } from '../sign-in/sign-in.service';
import { ExternalUsers } from './external-users';
import { ProviderSettingsService } from './provider-settings.service';
import { RelyingParty } from './relying-party';
import { RoundTrips, type RoundTrip } from './round-trips';

/** Stands for the user until the provider has said who they are. */
const UNIDENTIFIED = '(single sign-on)';

/** Sends a browser to the identity provider, and judges what it comes back with. */
@Injectable()
export class SingleSignOnService {
  constructor(
    private readonly database: Database,
    private readonly settings: ProviderSettingsService,
    private readonly relyingParty: RelyingParty,
    private readonly trips: RoundTrips,
    private readonly externalUsers: ExternalUsers,
    private readonly attempts: LoginAttempts,
    private readonly signIns: SignInService,
    private readonly qrSignIns: QrSignInService,
  ) {}

  /** `browser` is the secret in the browser's cookie. */
  async start(purpose: SingleSignOnPurpose, browser: string, peer: Peer): Promise<string> {
    const provider = await this.settings.withSecret();
    if (purpose.approval) await this.qrSignIns.checkApproval(purpose.approval);
    const checks = await this.trips.begin(purpose, browser, peer);
    return this.relyingParty
      .authorisationUrl(provider, checks)
      .catch((error: unknown) => this.fail(error, peer));
  }

  /** There is no session when the trip was made to approve a QR sign-in. */
  async finish(
    answer: URLSearchParams,
    browser: string,
    peer: Peer,
  ): Promise<{ session: OpenedSession | null; next: string }> {
    const trip = await this.trips.spend(answer.get('state') ?? '', browser);
    const { user, secondFactor } = await this.prove(trip, answer, peer);
    const { approvalSecret, next } = trip;
    if (approvalSecret !== null) {
      await this.qrSignIns
        .approveAs(approvalSecret, { user, secondFactor }, peer)
        .catch((error: unknown) => this.fail(error, peer, { user }));
    }
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      await this.trips.forget(tx, trip);
      if (approvalSecret !== null) return { session: null, next };
      const session = await this.signIns.complete(tx, user, { method: 'sso', secondFactor }, peer);
      return { session, next };
    });
  }

  private async prove(trip: RoundTrip, answer: URLSearchParams, peer: Peer): Promise<Proven> {
    if (!trip.sameBrowser) {
      const message = 'This sign-in began in another browser, or this one does not keep cookies';
      return this.fail(Refusal.forbidden(message), peer);
    }
    const provider = await this.settings.withSecret();
    const identity = await this.relyingParty
      .identify(provider, answer, trip.checks)
      .catch((error: unknown) => this.fail(error, peer));
    const admission = await this.externalUsers.admit(identity, provider, peer);
    if ('refusal' in admission) {
      return this.fail(Refusal.forbidden(admission.refusal), peer, admission);
    }
    return { user: admission.user, secondFactor: identity.secondFactor };
  }

  private async fail(
    error: unknown,
    peer: Peer,
    { name = UNIDENTIFIED, user = null }: { name?: string; user?: Account | null } = {},
  ): Promise<never> {
    if (error instanceof Refusal) {
      await this.signIns.fail(await this.attempts.draft(name, user, 'sso', peer), error.message);
    }
    throw error;
  }
}
