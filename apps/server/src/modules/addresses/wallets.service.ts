import { Injectable } from '@nestjs/common';
import {
  api,
  formatCount,
  type CryptoWallet,
  type Page,
  type PageQuery,
  type TrackedAnalysis,
  type WalletChange,
} from '@parapet/core';
import { NO_HISTORY, walletKey } from '@parapet/engines';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { CaseReader } from '../cases/case-reader';
import { Histories } from './histories';
import { planFor, type ExplorerOf } from './history-plan';
import { screened, tagsOf } from './judgement';
import { AddressScreening } from './screening/address-screening';
import { refuseSecrets } from './screening/refuse-secrets';
import { PaymentRow, WalletRow } from './wallet.entity';

const MAX_WALLETS = 5000;

const UNREAD = {
  history: 'no-explorer',
  historyNote: null,
  historyReadAt: null,
  hasGap: false,
  askedOf: null,
  nextReadAt: null,
  balance: null,
  balanceUnits: null,
  unconfirmedUnits: null,
  transactionCount: null,
  firstSeen: null,
  lastActivity: null,
} as const;

function describe(row: WalletRow, explorerOf: ExplorerOf): CryptoWallet {
  const wallet = { ...row, explorer: explorerOf(row) };
  if (!row.historyReadAt) return wallet;
  const unchecked = row.unchecked.filter((gap) => gap !== NO_HISTORY);
  return { ...wallet, unchecked: [...unchecked, 'Addresses more than one transaction away'] };
}

@Injectable()
export class WalletsService {
  constructor(
    private readonly database: Database,
    private readonly screening: AddressScreening,
    private readonly histories: Histories,
    private readonly cases: CaseReader,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  async analyze(scope: Scope, given: string, track: boolean): Promise<TrackedAnalysis> {
    const [standing] = await this.screening.screenTyped(scope, 'address', [given]);
    if (!standing) throw new Error('Screening gave no answer');
    const { address, currency, network, kind } = standing;
    if (!track || !currency || !network || !kind) return { ...standing, walletId: null };

    const identity = { key: walletKey(address), currency, network };
    const explorer = (await this.histories.explorersOf([identity]))(identity);
    const { id } = await this.database.write(scope, async (tx) => {
      const table = tx.of(WalletRow);
      const known = await table.findOne(identity);
      if (known) return known;
      if ((await table.count()) >= MAX_WALLETS)
        throw Refusal.conflict(
          `An organisation can track at most ${formatCount(MAX_WALLETS)} wallets`,
        );
      const now = this.clock.iso();
      const row = await table.insert({
        ...identity,
        ...UNREAD,
        ...planFor({ ...identity, ...UNREAD }, explorer, now),
        ...screened(standing, []),
        address,
        kind,
        screenedAt: now,
        ownTags: [],
        note: '',
        linkedAddresses: [],
        caseId: null,
        addedBy: scope.actor.name,
        addedAt: now,
      });
      await this.announce(tx, 'track', row, { riskLevel: row.riskLevel });
      if (row.nextReadAt) tx.afterCommit(() => this.histories.wake());
      return row;
    });
    return { ...standing, walletId: id };
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<CryptoWallet>> {
    const page = await this.database.read(scope).of(WalletRow).page(api.cryptoWallets.list, query);
    const explorerOf = await this.histories.explorersOf(page.items);
    return mapPage(page, (row) => describe(row, explorerOf));
  }

  async get(scope: Scope, id: string): Promise<CryptoWallet> {
    const row = await this.find(scope, id);
    return describe(row, await this.histories.explorersOf([row]));
  }

  async update(scope: Scope, id: string, given: WalletChange): Promise<CryptoWallet> {
    refuseSecrets(given);
    const { organisationId } = await this.find(scope, id);
    const linked = given.caseId ? await this.cases.get(scope, given.caseId) : null;
    if (linked && linked.organisationId !== organisationId)
      throw Refusal.invalid({ caseId: ['That case belongs to another organisation'] });
    await this.database.write(scope, async (tx) => {
      const row = await tx.of(WalletRow).get(id, 'wallet');
      const { ownTags, note, caseId } = { ...row, ...given };
      await tx.of(WalletRow).updateRow(row, {
        ownTags: [...new Set(ownTags)],
        tags: tagsOf(row.findings, ownTags),
        note,
        caseId: linked?.id ?? caseId,
      });
      await this.announce(tx, 'update', row, { fields: Object.keys(given) });
    });
    return this.get(scope, id);
  }

  async readHistory(scope: Scope, id: string): Promise<CryptoWallet> {
    const explorerOf = await this.histories.explorersOf([await this.find(scope, id)]);
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(WalletRow).get(id, 'wallet');
      const explorer = explorerOf(row);
      const asked = { askedOf: explorer?.name ?? null, nextReadAt: null };
      const plan = planFor({ ...row, ...asked }, explorer, this.clock.iso());
      if (!explorer) throw Refusal.conflict(plan.historyNote ?? 'Its history cannot be read');
      await tx.of(WalletRow).updateRow(row, { ...asked, ...plan });
      await this.announce(tx, 'read-history', row, {
        explorer: explorer.name,
        hosted: explorer.hosted,
      });
      tx.afterCommit(() => this.histories.wake());
      return describe({ ...row, ...plan }, explorerOf);
    });
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(WalletRow).get(id, 'wallet');
      // Screening again gives its payments to the wallet on their other side, if that is tracked.
      if (await tx.of(PaymentRow).findOne({ walletId: id }))
        this.live.changed(tx, ['addresses'], row);
      await tx.of(WalletRow).delete({ id });
      await this.announce(tx, 'remove', row);
      tx.afterCommit(() => this.histories.stop(id));
      this.live.changed(tx, ['cryptoTransactions', 'ransomwarePayments'], row);
    });
  }

  private find(scope: Scope, id: string): Promise<WalletRow> {
    return this.database.read(scope).of(WalletRow).get(id, 'wallet');
  }

  private async announce(
    tx: Transaction,
    verb: string,
    row: WalletRow,
    details = {},
  ): Promise<void> {
    await this.audit.record(tx, `wallet.${verb}`, { ...row, name: row.address }, details);
    this.live.changed(tx, ['cryptoWallets'], row);
  }
}
