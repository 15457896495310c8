import { Injectable } from '@nestjs/common';
import { HOUR, MINUTE } from '@parapet/core';
import { inChunks } from '../../platform/database/chunks';
import { Database } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Routines } from '../../platform/time/routines';
import { Bookkeeper } from './bookkeeper';
import { WalletRow } from './wallet.entity';

// Listings also expire, which nothing announces.
const AT_LEAST_EVERY = 6 * HOUR;
const WALLETS_A_WRITE = 100;

/** Screens wallets again when a list or a label changes, and at each start, lest a crash lost a change. */
@Injectable()
export class Rescreening {
  /** By organisation. One that is absent is due. */
  private readonly doneAt = new Map<string, string>();

  constructor(
    private readonly database: Database,
    private readonly bookkeeper: Bookkeeper,
    private readonly clock: Clock,
    live: LiveBus,
    routines: Routines,
  ) {
    const routine = routines.every('screening of wallets', MINUTE, (signal) => this.turn(signal));
    live.announcements.subscribe((news) => {
      if (news.kind !== 'changed' || !news.resources.includes('addresses')) return;
      const { organisationId } = news.audience;
      if (organisationId) this.doneAt.delete(organisationId);
      else this.doneAt.clear();
      routine.wake();
    });
  }

  private async turn(signal: AbortSignal): Promise<void> {
    const owners = await this.database.read(SYSTEM_SCOPE).of(WalletRow).countBy('organisationId');
    for (const organisationId of owners.keys()) {
      if ((this.doneAt.get(organisationId) ?? '') > this.clock.iso(-AT_LEAST_EVERY)) continue;
      this.doneAt.set(organisationId, this.clock.iso());
      try {
        await this.screenAll(organisationId, signal);
      } catch (error) {
        this.doneAt.delete(organisationId);
        throw error;
      }
    }
  }

  private async screenAll(organisationId: string, signal: AbortSignal): Promise<void> {
    const wallets = await this.database
      .read(organisationScope(organisationId))
      .of(WalletRow)
      .find();
    for (const chunk of inChunks(wallets, WALLETS_A_WRITE)) {
      signal.throwIfAborted();
      await this.bookkeeper.screenAgain(organisationId, chunk);
    }
    for (const wallet of wallets.filter(({ history }) => history !== 'unreadable')) {
      signal.throwIfAborted();
      if (wallet.historyReadAt || wallet.history === 'reading')
        await this.bookkeeper.review(wallet);
    }
  }
}
