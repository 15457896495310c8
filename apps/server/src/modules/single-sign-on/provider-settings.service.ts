import { Injectable } from '@nestjs/common';
import {
  classificationsUpTo,
  messageOf,
  type GroupMapping,
  type ProviderChanges,
  type SingleSignOnSettings,
} from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { InstallKey } from '../../platform/config/install-key';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { ExternalUsers } from './external-users';
import { RelyingParty, type Provider } from './relying-party';
import { RoundTrips } from './round-trips';
import { IdentityProviderRow } from './single-sign-on.entity';

const ONLY_ROW = 'provider';

// Sealed for one issuer, so that pointing the settings elsewhere cannot send the secret there.
const secretPurpose = (issuer: string): string => `client secret ${issuer}`;

const notSetUp = (): Refusal => Refusal.conflict('Single sign-on is not set up');

@Injectable()
export class ProviderSettingsService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly key: InstallKey,
    private readonly organisations: Organisations,
    private readonly relyingParty: RelyingParty,
    private readonly trips: RoundTrips,
    private readonly externalUsers: ExternalUsers,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  async get(): Promise<SingleSignOnSettings> {
    const provider = (await this.stored())?.settings ?? null;
    return { redirectUri: this.relyingParty.redirectUri, provider };
  }

  async withSecret(): Promise<Provider> {
    const row = await this.stored();
    if (!row) throw notSetUp();
    const clientSecret = this.key.unseal(secretPurpose(row.settings.issuer), row.sealedSecret);
    if (clientSecret) return { ...row.settings, clientSecret };
    throw Refusal.conflict(
      "The install's key has changed, so an administrator must enter the client secret again",
    );
  }

  async save(scope: Scope, changes: ProviderChanges): Promise<SingleSignOnSettings> {
    if (this.config.demo) throw Refusal.conflict('Single sign-on is off in demo mode');
    const { clientSecret: entered, ...settings } = changes;
    const { issuer } = settings;
    await this.checkMappings(scope, settings.mappings);
    const clientSecret = entered ?? (await this.keptSecret(issuer));
    await this.relyingParty.discover({ ...settings, clientSecret }).catch((error: unknown) => {
      throw Refusal.invalid({ issuer: [messageOf(error)] });
    });

    const sealedSecret = this.key.seal(secretPurpose(issuer), clientSecret);
    await this.database.write({ ...scope, organisationIds: 'all' }, async (tx) => {
      const table = tx.of(IdentityProviderRow);
      const before = await table.findOne({ id: ONLY_ROW });
      if (before && before.settings.issuer !== issuer) await this.stopTrusting(tx);
      await table.delete({ id: ONLY_ROW });
      await table.insert({ id: ONLY_ROW, settings, sealedSecret });
      await this.record(tx, 'save', issuer, { ...settings, secretEntered: entered !== undefined });
    });
    return this.get();
  }

  remove(scope: Scope): Promise<void> {
    return this.database.write({ ...scope, organisationIds: 'all' }, async (tx) => {
      const row = await tx.of(IdentityProviderRow).findOne({ id: ONLY_ROW });
      if (!row) throw notSetUp();
      await tx.of(IdentityProviderRow).delete({ id: ONLY_ROW });
      await this.stopTrusting(tx);
      await this.record(tx, 'remove', row.settings.issuer);
    });
  }

  private async stored(): Promise<IdentityProviderRow | null> {
    if (this.config.demo) return null;
    return this.database.read(SYSTEM_SCOPE).of(IdentityProviderRow).findOne({ id: ONLY_ROW });
  }

  private async keptSecret(issuer: string): Promise<string> {
    const row = await this.stored();
    const kept = row && this.key.unseal(secretPurpose(issuer), row.sealedSecret);
    if (kept) return kept;
    const moved = row && row.settings.issuer !== issuer;
    throw Refusal.invalid({
      clientSecret: [
        moved ? 'Enter the client secret again for the new issuer' : 'Client secret is required',
      ],
    });
  }

  private async checkMappings({ clearance: own }: Scope, mappings: GroupMapping[]): Promise<void> {
    const known = new Set((await this.organisations.all()).map(({ id }) => id));
    for (const [index, { organisationId, clearance }] of mappings.entries()) {
      if (!known.has(organisationId)) {
        const message = `There is no organisation with the id ${organisationId}`;
        throw Refusal.invalid({ [`mappings.${index}.organisationId`]: [message] });
      }
      if (!classificationsUpTo(own).includes(clearance)) {
        throw Refusal.forbidden(`The clearance ${clearance} is above your own`);
      }
    }
  }

  private async stopTrusting(tx: Transaction): Promise<void> {
    await this.trips.forgetAll(tx);
    await this.externalUsers.endAllSessions(tx);
  }

  private async record(tx: Transaction, verb: string, name: string, details = {}): Promise<void> {
    const { id: organisationId } = await this.organisations.operator();
    const target = { id: null, name, organisationId };
    await this.audit.record(tx, `single-sign-on.${verb}`, target, details);
    this.live.changed(tx, ['singleSignOn'], target);
  }
}
