import { Injectable } from '@nestjs/common';
import {
  api,
  type AddressLabel,
  type NewAddressLabel,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { screenAddress, walletKey } from '@parapet/engines';
import { Audit } from '../../../platform/audit/audit';
import { Database, type Transaction } from '../../../platform/database/database';
import { currentOrganisation, type Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { LabelRow } from './label.entity';
import { refuseSecrets } from './refuse-secrets';

@Injectable()
export class LabelsService {
  constructor(
    private readonly database: Database,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  list(scope: Scope, query: PageQuery): Promise<Page<AddressLabel>> {
    return this.database.read(scope).of(LabelRow).page(api.addressLabels.list, query);
  }

  set(scope: Scope, given: NewAddressLabel): Promise<AddressLabel> {
    refuseSecrets(given);
    const { address, reason } = screenAddress(given.address, new Map(), []);
    if (reason) throw Refusal.invalid({ address: [reason] });
    const place = { organisationId: currentOrganisation(scope), key: walletKey(address) };
    const added = { addedBy: scope.actor.name, addedAt: this.clock.iso() };
    return this.database.write(scope, async (tx) => {
      await tx.of(LabelRow).delete(place);
      const row = await tx.of(LabelRow).insert({ ...given, ...place, ...added, address });
      await this.announce(tx, 'set', row);
      return row;
    });
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(LabelRow).get(id, 'label');
      await tx.of(LabelRow).delete({ id });
      await this.announce(tx, 'remove', row);
    });
  }

  private async announce(tx: Transaction, verb: string, row: LabelRow): Promise<void> {
    const { address, kind, name } = row;
    await this.audit.record(tx, `address-label.${verb}`, { ...row, name: address }, { kind, name });
    this.live.changed(tx, ['addressLabels', 'addresses'], row);
  }
}
