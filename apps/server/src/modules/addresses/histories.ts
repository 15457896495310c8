import { Injectable } from '@nestjs/common';
import { MINUTE, SECOND } from '@parapet/core';
import { ExplorerFailure } from '@parapet/engines';
import { In, LessThanOrEqual, Not } from 'typeorm';
import { Log } from '../../platform/config/log';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Routines, type Routine } from '../../platform/time/routines';
import type { ChainReader } from '../explorers/chain-reader';
import { ExplorerSettingsService } from '../explorers/explorer-settings.service';
import { Explorers } from '../explorers/explorers';
import { Bookkeeper } from './bookkeeper';
import { differs } from './differs';
import { mayTell, planFor, type Chain, type ExplorerOf } from './history-plan';
import type { Movement } from './judgement';
import { movementIn, newestHeight, priced, readingOf, type Reading } from './reading';
import { TransactionRow, WalletRow } from './wallet.entity';

const READ_EVERY = { own: MINUTE, hosted: 5 * MINUTE };
const RETRY_AFTER = 5 * MINUTE;
const MAX_AT_ONCE = 4;

const chainKey = ({ currency, network }: Chain): string => `${currency} ${network}`;
const dayOf = ({ timestamp }: Movement): string => timestamp.slice(0, 10);

/** Reads the histories that are due. A wallet's row is its schedule, so a restart loses nothing. */
@Injectable()
export class Histories {
  private readonly routine: Routine;
  private readonly running = new Map<string, { abort: AbortController; ended: Promise<void> }>();
  private isPlanned = false;

  constructor(
    private readonly database: Database,
    private readonly explorers: Explorers,
    private readonly bookkeeper: Bookkeeper,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    private readonly log: Log,
    settings: ExplorerSettingsService,
    routines: Routines,
  ) {
    this.routine = routines.every('histories of wallets', SECOND, () => this.turn());
    routines.atStop(() => this.stopAll());
    settings.onChange(async (tx) =>
      tx.afterCommit(() => {
        this.isPlanned = false;
        this.wake();
      }),
    );
  }

  /** Who is, or would be, asked about each of these. */
  async explorersOf(wallets: readonly Chain[]): Promise<ExplorerOf> {
    const readers = new Map<string, ChainReader | null>();
    for (const chain of wallets) {
      if (!readers.has(chainKey(chain)))
        readers.set(chainKey(chain), await this.explorers.forChain(chain.currency, chain.network));
    }
    return (wallet) => readers.get(chainKey(wallet))?.explorer ?? null;
  }

  wake(): void {
    this.routine.wake();
  }

  stop(walletId: string): void {
    this.running.get(walletId)?.abort.abort();
  }

  private async stopAll(): Promise<void> {
    const runs = [...this.running.values()];
    for (const { abort } of runs) abort.abort();
    await Promise.all(runs.map(({ ended }) => ended));
  }

  private async turn(): Promise<void> {
    if (!this.isPlanned) await this.plan();
    const room = MAX_AT_ONCE - this.running.size;
    if (room === 0) return;
    const due = {
      nextReadAt: LessThanOrEqual(this.clock.iso()),
      id: Not(In([...this.running.keys()])),
    };
    const table = this.database.read(SYSTEM_SCOPE).of(WalletRow);
    const first = { order: { nextReadAt: 'ASC' }, limit: room } as const;
    // Someone is waiting for these, so they go before the routine readings.
    const asked = await table.find({ ...due, history: 'reading' }, first);
    for (const wallet of asked.length > 0 ? asked : await table.find(due, first))
      this.start(wallet);
  }

  /** The explorers have changed, so what is being read may no longer be allowed. */
  private async plan(): Promise<void> {
    this.isPlanned = true;
    await this.stopAll();
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      const wallets = await tx.of(WalletRow).find();
      const explorerOf = await this.explorersOf(wallets);
      for (const wallet of wallets) {
        // Another explorer, or a new key, may be the cure.
        const retried = wallet.history === 'failed' ? { ...wallet, nextReadAt: null } : wallet;
        const plan = planFor(retried, explorerOf(wallet), this.clock.iso());
        if (!differs(wallet, plan)) continue;
        await tx.of(WalletRow).updateRow(wallet, plan);
        this.live.changed(tx, ['cryptoWallets'], wallet);
      }
    });
  }

  private start(wallet: WalletRow): void {
    const abort = new AbortController();
    const ended = this.update(wallet, abort.signal)
      .catch((error: unknown) => (abort.signal.aborted ? undefined : this.fail(wallet, error)))
      .then(
        () => this.wake(),
        (err: unknown) => this.log.error({ err, wallet: wallet.id }, 'A failure was not recorded'),
      )
      .finally(() => this.running.delete(wallet.id));
    this.running.set(wallet.id, { abort, ended });
  }

  private async update(wallet: WalletRow, signal: AbortSignal): Promise<void> {
    const reader = await this.explorers.forChain(wallet.currency, wallet.network);
    if (!reader || !mayTell(reader.explorer, wallet))
      return this.save(wallet, planFor(wallet, reader?.explorer ?? null, this.clock.iso()));

    const reading = await this.read(wallet, reader, signal);
    signal.throwIfAborted();
    const figures: Partial<WalletRow> = {
      ...reading.figures,
      history: 'read',
      historyReadAt: this.clock.iso(),
      nextReadAt: this.clock.iso(READ_EVERY[reader.explorer.hosted ? 'hosted' : 'own']),
    };
    return reading.movements.length + reading.undone.size > 0
      ? this.bookkeeper.review(wallet, { ...reading, figures })
      : this.save(wallet, figures);
  }

  private async read(
    wallet: WalletRow,
    reader: ChainReader,
    signal: AbortSignal,
  ): Promise<Reading> {
    const stored = await this.database
      .read(SYSTEM_SCOPE)
      .of(TransactionRow)
      .find({ walletId: wallet.id });
    const known = new Map(stored.map((row) => [row.hash, row]));
    // When someone asks, all is read again, which also fills in rates that were missing.
    const isAsked = wallet.history === 'reading';
    const knownHeight = isAsked ? null : newestHeight(stored);
    const stretch = await reader.history(wallet.key, { knownHeight, signal });
    const movements: Movement[] = [];
    for (const transaction of stretch.transactions) {
      signal.throwIfAborted();
      const before = known.get(transaction.hash);
      const movement = movementIn(wallet, transaction, before?.timestamp ?? this.clock.iso());
      const keepsRate =
        before && dayOf(before) === dayOf(movement) && (before.usdRate !== null || !isAsked);
      const rate = keepsRate ? before.usdRate : await reader.usdRate(movement.timestamp);
      movements.push(priced(movement, rate));
    }
    return readingOf(wallet, stored, stretch, movements);
  }

  private fail(wallet: WalletRow, err: unknown): Promise<void> {
    const isExplained = err instanceof ExplorerFailure;
    if (!isExplained) this.log.error({ err, wallet: wallet.id }, 'Reading a history failed');
    return this.save(wallet, {
      history: 'failed',
      historyNote: isExplained ? err.message : "Reading failed; the cause is in the server's log",
      nextReadAt: this.clock.iso(RETRY_AFTER),
    });
  }

  private save(wallet: WalletRow, changes: Partial<WalletRow>): Promise<void> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      await tx.of(WalletRow).updateRow(wallet, changes);
      this.live.changed(tx, ['cryptoWallets'], wallet);
    });
  }
}
