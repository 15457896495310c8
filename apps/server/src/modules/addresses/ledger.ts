import { Injectable } from '@nestjs/common';
import {
  api,
  type CryptoSummary,
  type CryptoTransaction,
  type Page,
  type PageQuery,
  type RansomwarePayment,
  watching,
} from '@parapet/core';
import { IsNull } from 'typeorm';
import { Database } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import type { Scope } from '../../platform/database/scope';
import { labelText, type Family } from '../../platform/metrics/exposition';
import { Series } from '../../platform/metrics/series';
import { Detectors } from '../alerts/detectors';
import { Campaigns } from './campaigns';
import { WALLET_DETECTOR } from './wallet-findings';
import { PaymentRow, TransactionRow, WalletRow } from './wallet.entity';

/** What has been read of the tracked wallets, listed and counted. */
@Injectable()
export class Ledger {
  constructor(
    private readonly database: Database,
    private readonly campaigns: Campaigns,
    detectors: Detectors,
    series: Series,
  ) {
    detectors.register(async (scope) => [
      {
        id: WALLET_DETECTOR,
        name: 'Tracked wallets',
        kind: 'intelligence',
        path: '/cryptocurrency-tracking',
        ...watching(await database.read(scope).of(WalletRow).count(), 'wallet'),
      },
    ]);
    series.register((scope) => this.families(scope));
  }

  async transactions(scope: Scope, query: PageQuery): Promise<Page<CryptoTransaction>> {
    const table = this.database.read(scope).of(TransactionRow);
    const page = await table.page(api.cryptoTransactions.list, query);
    return mapPage(page, (row) => ({ ...row, counterparties: row.parties.length }));
  }

  async payments(scope: Scope, query: PageQuery): Promise<Page<RansomwarePayment>> {
    const table = this.database.read(scope).of(PaymentRow);
    const page = await table.page(api.ransomwarePayments.list, query);
    if (page.items.length === 0) return { ...page, items: [] };
    return mapPage(page, await this.campaigns.attributor(scope));
  }

  async summary(scope: Scope): Promise<CryptoSummary> {
    const records = this.database.read(scope);
    const wallets = records.of(WalletRow);
    const transactions = records.of(TransactionRow);
    const payments = records.of(PaymentRow);
    const ransomwarePayments = await payments.count();
    const unpricedPayments = await payments.count({ usdValue: IsNull() });
    const paid = await payments
      .query()
      .select('SUM(row.usdValue)', 'usd')
      .getRawOne<{ usd: number | null }>();
    return {
      wallets: await wallets.count(),
      highRisk: await wallets.count({ suspicious: true }),
      unscreened: await wallets.count({ riskLevel: 'unknown' }),
      withoutHistory: await wallets.count({ historyReadAt: IsNull() }),
      transactions: await transactions.count(),
      suspiciousTransactions: await transactions.count({ suspicious: true }),
      mixing: await transactions.count({ mixingService: true }),
      ransomwarePayments,
      ransomUsd: ransomwarePayments === 0 ? 0 : (paid?.usd ?? null),
      unpricedPayments,
    };
  }

  private async families(scope: Scope): Promise<Family[]> {
    const records = this.database.read(scope);
    const byHistory = await records.of(WalletRow).countBy('history');
    return [
      {
        name: 'parapet_wallets',
        help: 'Tracked wallets, by the state of their history',
        samples: [...byHistory].map(([history, count]) => [labelText({ history }), count]),
      },
      {
        name: 'parapet_ransomware_payments',
        help: 'Payments to ransomware addresses, from or to tracked wallets',
        samples: [['', await records.of(PaymentRow).count()]],
      },
    ];
  }
}
