import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import { Database, type Transaction } from '../../platform/database/database';
import type { Row } from '../../platform/database/row';
import { organisationScope } from '../../platform/database/scope';
import type { NewRow, WriteTable } from '../../platform/database/table';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Campaigns } from './campaigns';
import { differs } from './differs';
import {
  paymentsIn,
  screened,
  verdictOn,
  type Movement,
  type Payment,
  type Standings,
} from './judgement';
import type { Reading } from './reading';
import { AddressScreening, type Standing } from './screening/address-screening';
import { WalletAlerts } from './wallet-alerts';
import { PaymentRow, TransactionRow, WalletRow } from './wallet.entity';

type Judged = Omit<TransactionRow, 'id' | 'organisationId' | 'alertId'>;

const identityOf = ({ hash, paymentKey }: Payment): string => `${hash} ${paymentKey}`;

/** SQLite is synchronous, so requests are answered only between the chunks of a long history. */
async function* inTurns<T>(items: readonly T[]): AsyncGenerator<T[]> {
  for (const chunk of inChunks(items)) {
    yield chunk;
    await nextTurn();
  }
}

async function insertInTurns<R extends Row>(table: WriteTable<R>, rows: NewRow<R>[]): Promise<R[]> {
  const added: R[] = [];
  for await (const chunk of inTurns(rows)) added.push(...(await table.insertAll(chunk)));
  return added;
}

function after({ movements, undone }: Reading, stored: TransactionRow[]): Movement[] {
  const fresh = new Set(movements.map(({ hash }) => hash));
  return [...stored.filter(({ hash }) => !fresh.has(hash) && !undone.has(hash)), ...movements];
}

/** Keeps a wallet's transactions and payments in step with the chain and with the lists. */
@Injectable()
export class Bookkeeper {
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly screening: AddressScreening,
    private readonly alerts: WalletAlerts,
    private readonly campaigns: Campaigns,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  /** For wallets of one organisation, few enough for one statement. */
  screenAgain(organisationId: string, wallets: WalletRow[]): Promise<void> {
    const scope = organisationScope(organisationId);
    return this.oneAtATime(async () => {
      const standings = await this.standingsOf(organisationId, wallets, []);
      await this.database.write(scope, async (tx) => {
        for (const wallet of await tx.of(WalletRow).find({ id: In(wallets.map(({ id }) => id)) })) {
          const own = standings.get(wallet.address);
          if (own) await this.keepStanding(tx, wallet, own);
        }
        this.live.changed(tx, ['cryptoWallets']);
      });
    });
  }

  /** Judges a wallet's transactions, after applying a reading if there is one. */
  review(known: WalletRow, reading?: Reading): Promise<void> {
    const { id: walletId, organisationId } = known;
    const scope = organisationScope(organisationId);
    return this.oneAtATime(async () => {
      const stored = await this.database.read(scope).of(TransactionRow).find({ walletId });
      const movements = reading ? after(reading, stored) : stored;
      const standings = await this.standingsOf(organisationId, [known], movements);
      const own = standings.get(known.address);
      if (!own) return;
      const judged: Judged[] = [];
      const payments: Payment[] = [];
      for await (const chunk of inTurns(movements)) {
        judged.push(...chunk.map((one) => ({ ...one, ...verdictOn(one, own, standings) })));
        payments.push(...chunk.flatMap((one) => paymentsIn(one, own, standings)));
      }
      const attribute = payments.length > 0 ? await this.campaigns.attributor(scope) : null;

      await this.database.write(scope, async (tx) => {
        const wallet = await tx.of(WalletRow).findOne({ id: walletId });
        if (!wallet) return;
        await this.keepStanding(tx, wallet, own);
        await tx.of(WalletRow).updateRow(wallet, reading?.figures ?? {});
        const added = await this.keepTransactions(tx, wallet, stored, judged);
        const found = await this.keepPayments(tx, wallet, payments);

        const isNew = ({ hash }: { hash: string }): boolean => reading?.news.has(hash) ?? false;
        const paying = new Set(found.map(({ hash }) => hash));
        const ordinary = added.filter((row) => isNew(row) && !paying.has(row.hash));
        await this.alerts.transactionsArrived(tx, wallet, ordinary);
        if (attribute) {
          const old = found.filter((payment) => !isNew(payment));
          await this.alerts.paymentsFound(tx, wallet, old, false, attribute);
          await this.alerts.paymentsFound(tx, wallet, found.filter(isNew), true, attribute);
        }
        this.live.changed(tx, ['cryptoWallets', 'cryptoTransactions', 'ransomwarePayments']);
      });
    });
  }

  /** Screening happens outside the write, so an older answer could otherwise overwrite a newer. */
  private oneAtATime(work: () => Promise<void>): Promise<void> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  private async standingsOf(
    organisationId: string,
    wallets: WalletRow[],
    movements: Movement[],
  ): Promise<Standings> {
    const parties = movements.flatMap((one) => (one.coinJoin ? [] : one.parties));
    const addresses = [...new Set([...wallets, ...parties].map(({ address }) => address))];
    const standings = await this.screening.screen(organisationScope(organisationId), addresses);
    return new Map(standings.map((standing, at) => [addresses[at] ?? standing.address, standing]));
  }

  private async keepStanding(tx: Transaction, wallet: WalletRow, own: Standing): Promise<void> {
    const changes = { ...screened(own, wallet.ownTags), screenedAt: this.clock.iso() };
    await tx.of(WalletRow).updateRow(wallet, changes);
    await this.alerts.screened(tx, wallet, { ...wallet, ...changes });
  }

  /** Returns those that it added. */
  private async keepTransactions(
    tx: Transaction,
    wallet: WalletRow,
    stored: TransactionRow[],
    judged: Judged[],
  ): Promise<TransactionRow[]> {
    const table = tx.of(TransactionRow);
    const unseen = new Map(judged.map((one) => [one.hash, one]));
    for await (const chunk of inTurns(stored))
      for (const row of chunk) {
        const now = unseen.get(row.hash);
        unseen.delete(row.hash);
        if (!now) {
          const payments = await tx.of(PaymentRow).find({ walletId: wallet.id, hash: row.hash });
          await table.delete({ id: row.id });
          await this.alerts.undone(tx, wallet, row, payments);
        } else if (differs(row, now)) {
          await table.updateRow(row, now);
          if (now.blockHeight !== row.blockHeight)
            await this.alerts.blockChanged(tx, row, { ...row, ...now });
        }
      }
    return insertInTurns(
      table,
      [...unseen.values()].map((one) => ({ ...one, alertId: null })),
    );
  }

  /** Returns those that it added. One that the wallet on its other side holds stays with that. */
  private async keepPayments(
    tx: Transaction,
    { id: walletId }: WalletRow,
    payments: Payment[],
  ): Promise<PaymentRow[]> {
    const table = tx.of(PaymentRow);
    const unseen = new Map(payments.map((payment) => [identityOf(payment), payment]));
    for (const row of await table.find({ walletId })) {
      const now = unseen.get(identityOf(row));
      unseen.delete(identityOf(row));
      if (!now) await table.delete({ id: row.id });
      else if (differs(row, now)) await table.updateRow(row, now);
    }
    for (const hashes of inChunks([...unseen.values()].map(({ hash }) => hash)))
      for (const row of await table.find({ hash: In(hashes) })) unseen.delete(identityOf(row));
    const unfiled = { alertId: null, caseId: null };
    return insertInTurns(
      table,
      [...unseen.values()].map((payment) => ({ ...payment, ...unfiled })),
    );
  }
}
