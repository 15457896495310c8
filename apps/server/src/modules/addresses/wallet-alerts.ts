import { Injectable } from '@nestjs/common';
import { ransomwarePaymentSchema } from '@parapet/core';
import { In } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import type { Transaction } from '../../platform/database/database';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { AlertChanges } from '../alerts/alert-changes';
import { AlertsService } from '../alerts/alerts.service';
import type { Finding } from '../alerts/finding';
import { TriageService } from '../alerts/triage.service';
import type { Attributor } from './campaigns';
import { isGrave } from './judgement';
import { PaymentCases } from './payment-cases';
import { listedFinding, paymentFinding, transactionFinding } from './wallet-findings';
import { PaymentRow, TransactionRow, type WalletRow } from './wallet.entity';

// More than these in one reading share an alert, so that a busy wallet does not bury the rest.
const MAX_SINGLE_ALERTS = 5;

function grouped<Row>(rows: Row[]): Row[][] {
  return rows.length > MAX_SINGLE_ALERTS ? [rows] : rows.map((row) => [row]);
}

/** Tells people what has happened to a wallet. */
@Injectable()
export class WalletAlerts {
  constructor(
    private readonly alerts: AlertsService,
    private readonly triage: TriageService,
    private readonly changes: AlertChanges,
    private readonly cases: PaymentCases,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  /** Whoever labels a wallet needs no alert about it. */
  async screened(tx: Transaction, before: WalletRow, after: WalletRow): Promise<void> {
    const known = new Set(before.findings.map(({ list }) => list));
    const news = after.findings.filter(
      (finding) => isGrave(finding) && finding.kind !== 'label' && !known.has(finding.list),
    );
    if (news.length > 0)
      await this.alerts.raise(tx, [listedFinding(after, news, this.clock.iso())]);
  }

  async transactionsArrived(
    tx: Transaction,
    wallet: WalletRow,
    rows: TransactionRow[],
  ): Promise<void> {
    for (const group of grouped(rows)) {
      const [alertId] = await this.alerts.raise(tx, [transactionFinding(wallet, group)]);
      if (!alertId) continue;
      for (const chunk of inChunks(group.map(({ id }) => id)))
        await tx.of(TransactionRow).update({ id: In(chunk) }, { alertId });
    }
  }

  /** Of those that share an alert, only the latest is pushed. */
  async paymentsFound(
    tx: Transaction,
    wallet: WalletRow,
    payments: PaymentRow[],
    isNew: boolean,
    attribute: Attributor,
  ): Promise<void> {
    if (payments.length === 0) return;
    for (const group of isNew ? grouped(payments) : [payments]) {
      const [alertId] = await this.alerts.raise(tx, [paymentFinding(wallet, group, isNew)]);
      if (!alertId) continue;
      for (const chunk of inChunks(group)) {
        await tx.of(PaymentRow).update({ id: In(chunk.map(({ id }) => id)) }, { alertId });
        const hash = In(chunk.map((payment) => payment.hash));
        await tx.of(TransactionRow).update({ walletId: wallet.id, hash }, { alertId });
      }
      await this.cases.fileLater(tx, wallet, alertId);
      const latest = group.reduce((a, b) => (b.paymentDate > a.paymentDate ? b : a));
      const data = ransomwarePaymentSchema.parse(attribute({ ...latest, alertId }));
      this.live.publish(tx, { type: 'ransomware_payment_detected', data }, wallet);
    }
  }

  /** `after` is in another block than before, or in none. */
  async blockChanged(
    tx: Transaction,
    before: TransactionRow,
    after: TransactionRow,
  ): Promise<void> {
    const place = after.confirmed ? `in block ${after.blockHeight}` : 'unconfirmed again';
    const cause = before.confirmed ? ', after a reorganisation of the chain' : '';
    await this.note(tx, before, `saw the transaction ${after.hash} ${place}${cause}`);
  }

  /** The alert stays open: someone may have acted on it, and should learn of this. */
  async undone(
    tx: Transaction,
    wallet: WalletRow,
    row: TransactionRow,
    payments: PaymentRow[],
  ): Promise<void> {
    if (!row.alertId) return;
    const cause = row.confirmed
      ? 'a reorganisation of the chain dropped it'
      : 'it was replaced or dropped before it was confirmed';
    const findings: Finding[] = [
      transactionFinding(wallet, [row]),
      ...payments.map((payment) => paymentFinding(wallet, [payment], true)),
    ];
    await this.alerts.restate(
      tx,
      findings.map(({ organisationId, detector, key, description }) => ({
        organisationId,
        detector,
        key,
        description: `Undone: ${cause}. It had said: ${description}`,
      })),
    );
    await this.note(tx, row, `undid the transaction ${row.hash}, as ${cause}`);
  }

  private async note(tx: Transaction, { alertId }: TransactionRow, text: string): Promise<void> {
    for (const { id, contained } of alertId
      ? await this.triage.findAll(tx, { ids: [alertId] })
      : [])
      await this.changes.noteResponse(tx, id, text, contained);
  }
}
