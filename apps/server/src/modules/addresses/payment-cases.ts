import { Injectable } from '@nestjs/common';
import { isWorkedOn, MAX_CASE_ALERTS, type Alert } from '@parapet/core';
import { Database, type Transaction } from '../../platform/database/database';
import { organisationScope, type Scope } from '../../platform/database/scope';
import { Jobs, type JobQueue } from '../../platform/jobs/jobs';
import { LiveBus } from '../../platform/live/live-bus';
import { AlertsService } from '../alerts/alerts.service';
import { TriageService } from '../alerts/triage.service';
import { CaseReader } from '../cases/case-reader';
import { CasesService } from '../cases/cases.service';
import { WALLET_DETECTOR } from './wallet-findings';
import { PaymentRow, WalletRow } from './wallet.entity';

interface Filing {
  walletId: string;
  alertId: string;
}

/** Puts the alerts of ransomware payments in their wallet's case. A payment is where its alert is. */
@Injectable()
export class PaymentCases {
  private readonly queue: JobQueue<Filing>;
  private lastFiling: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly triage: TriageService,
    private readonly cases: CasesService,
    private readonly reader: CaseReader,
    private readonly live: LiveBus,
    alerts: AlertsService,
    jobs: Jobs,
  ) {
    this.queue = jobs.register<Filing>({
      name: 'file a ransomware payment',
      // One at a time, or two payments to one wallet would open two cases.
      run: ({ scope, payload }) => {
        const filing = this.lastFiling.then(() => this.file(scope, payload));
        this.lastFiling = filing.catch(() => {});
        return filing;
      },
    });
    alerts.watch(async (tx, changed) => {
      for (const alert of changed.filter(({ detector }) => detector === WALLET_DETECTOR))
        await this.follow(tx, alert);
    });
  }

  fileLater(tx: Transaction, wallet: WalletRow, alertId: string): Promise<void> {
    const asParapet = tx.within(organisationScope(wallet.organisationId));
    return this.queue.enqueue(asParapet, { walletId: wallet.id, alertId }, { key: alertId });
  }

  private async file(scope: Scope, { walletId, alertId }: Filing): Promise<void> {
    const records = this.database.read(scope);
    const wallet = await records.of(WalletRow).findOne({ id: walletId });
    const [alert] = await this.triage.findAll(records, { ids: [alertId] });
    if (!wallet || !alert) return;
    const ownCase = await this.caseWithRoom(scope, wallet.caseId);
    const alertIds = [alertId];
    const caseId =
      alert.caseId ??
      (ownCase
        ? await this.cases.addAlerts(scope, ownCase, alertIds)
        : await this.cases.create(scope, {
            title: `Ransomware payments: ${wallet.address}`,
            alertIds,
          })
      ).id;
    await this.database.write(scope, async (tx) => {
      await tx.of(WalletRow).update({ id: walletId }, { caseId: ownCase ?? caseId });
      await tx.of(PaymentRow).update({ alertId }, { caseId });
      this.live.changed(tx, ['cryptoWallets', 'ransomwarePayments'], wallet);
    });
  }

  /** That case, or the one that it was merged into, if it can take an alert. */
  private async caseWithRoom(scope: Scope, id: string | null): Promise<string | null> {
    if (!id) return null;
    const { items } = await this.reader.list(scope, { status: 'all', q: `id:${id}`, limit: 1 });
    const [found] = items;
    if (found?.mergedInto) return this.caseWithRoom(scope, found.mergedInto);
    return found && isWorkedOn(found) && found.alertCount < MAX_CASE_ALERTS ? found.id : null;
  }

  private async follow(tx: Transaction, alert: Alert): Promise<void> {
    const moved = await tx.of(PaymentRow).update({ alertId: alert.id }, { caseId: alert.caseId });
    if (moved > 0) this.live.changed(tx, ['ransomwarePayments'], alert);
  }
}
