import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IsNull, LessThanOrEqual, MoreThan, Or, type FindOptionsWhere } from 'typeorm';
import { Database, type Transaction } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { ClaimRow, IndicatorRow, VersionRow, type VersionedRow } from '../indicator.entity';

const ID = 'indicators';
const TABLES = [ClaimRow, IndicatorRow];

export function visibleIn(version: number): FindOptionsWhere<VersionedRow> {
  return { version: LessThanOrEqual(version), endVersion: Or(IsNull(), MoreThan(version)) };
}

/** A load writes in many short transactions under the next version, which nobody reads until it is published. */
@Injectable()
export class Versions implements OnModuleInit {
  private lastTurn: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly database: Database) {}

  async onModuleInit(): Promise<void> {
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(VersionRow).insertAll([{ id: ID, version: 0 }], { skipDuplicates: true }),
    );
  }

  async published(): Promise<number> {
    return (await this.database.read(SYSTEM_SCOPE).of(VersionRow).get(ID, 'version')).version;
  }

  async publish(tx: Transaction, version: number): Promise<void> {
    await tx.of(VersionRow).update({ id: ID }, { version });
  }

  get isBusy(): boolean {
    return this.waiting > 0;
  }

  /** Writers take turns, so that one number says exactly which rows are visible. */
  inTurn<T>(work: (published: number) => Promise<T>): Promise<T> {
    this.waiting += 1;
    const turn = this.lastTurn
      .then(async () => work(await this.tidy()))
      .finally(() => (this.waiting -= 1));
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Removes the rows that have ended, and all trace of a load that failed or was cut off by a crash. */
  private async tidy(): Promise<number> {
    const published = await this.published();
    const later = MoreThan(published);
    for (const table of TABLES) {
      await this.database.deleteGradually<VersionedRow>(table, { version: later });
      await this.database.deleteGradually<VersionedRow>(table, {
        endVersion: LessThanOrEqual(published),
      });
      if (
        await this.database
          .read(SYSTEM_SCOPE)
          .of<VersionedRow>(table)
          .findOne({ endVersion: later })
      )
        await this.database.write(SYSTEM_SCOPE, (tx) =>
          tx.of<VersionedRow>(table).update({ endVersion: later }, { endVersion: null }),
        );
    }
    return published;
  }
}
