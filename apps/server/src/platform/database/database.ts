import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Type } from '@nestjs/common';
import { In, type EntityManager } from 'typeorm';
import type { Log } from '../config/log';
import type { Clock } from '../time/clock';
import type { Connections } from './connections';
import type { Row } from './row';
import { SYSTEM_SCOPE, type Scope } from './scope';
import { ReadTable, WriteTable, type Where } from './table';

const DELETED_AT_ONCE = 500;

export class Records {
  constructor(
    protected readonly manager: EntityManager,
    readonly scope: Scope,
    protected readonly clock: Clock,
  ) {}

  of<R extends Row>(entity: Type<R>): ReadTable<R> {
    return new ReadTable(this.manager, entity, this.scope, this.clock);
  }
}

export class Transaction extends Records {
  constructor(
    manager: EntityManager,
    scope: Scope,
    clock: Clock,
    private readonly followUps: (() => void)[],
  ) {
    super(manager, scope, clock);
  }

  override of<R extends Row>(entity: Type<R>): WriteTable<R> {
    return new WriteTable(this.manager, entity, this.scope, this.clock);
  }

  /** The same transaction in another scope. */
  within(scope: Scope): Transaction {
    return new Transaction(this.manager, scope, this.clock, this.followUps);
  }

  afterCommit(followUp: () => void): void {
    this.followUps.push(followUp);
  }
}

/** The SQL store. Every read and write names its scope, which the tables then apply. */
export class Database {
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    readonly connections: Connections,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  read(scope: Scope): Records {
    return new Records(this.connections.reader.manager, scope, this.clock);
  }

  /**
   * Writes run one at a time, because transactions that interleave on TypeORM's one SQLite
   * connection lose each other's rows. So do nothing slow in `work`, and never start another write
   * from it: pass the transaction down.
   */
  write<T>(scope: Scope, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const result = this.lastWrite.then(() => this.commit(scope, work));
    // SQLite is synchronous: without this turn, a run of writes would keep requests waiting.
    this.lastWrite = result.catch(() => {}).then(() => nextTurn());
    return result;
  }

  /** For bookkeeping that no answer should wait for or fail by. */
  writeLater(scope: Scope, work: (tx: Transaction) => Promise<unknown>): void {
    this.write(scope, work).catch((err: unknown) => this.log.error({ err }, 'A write failed'));
  }

  /** For retention: in short transactions, so that other writes get their turns. */
  async deleteGradually<R extends Row>(entity: Type<R>, where: Where<R>): Promise<void> {
    for (;;) {
      const ids = await this.read(SYSTEM_SCOPE).of(entity).ids(where, DELETED_AT_ONCE);
      if (ids.length > 0)
        await this.write(SYSTEM_SCOPE, (tx) => tx.of(entity).delete({ id: In(ids) } as Where<R>));
      if (ids.length < DELETED_AT_ONCE) return;
    }
  }

  async close(): Promise<void> {
    await this.lastWrite;
    const { reader, writer } = this.connections;
    if (reader !== writer) {
      await reader.destroy();
      // Closing does this only once every statement has been collected, which may be never.
      await writer.query('PRAGMA wal_checkpoint(TRUNCATE)');
    }
    await writer.destroy();
  }

  private async commit<T>(scope: Scope, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const followUps: (() => void)[] = [];
    const result = await this.connections.writer.transaction((manager) =>
      work(new Transaction(manager, scope, this.clock, followUps)),
    );
    for (const followUp of followUps) {
      try {
        followUp();
      } catch (err) {
        this.log.error({ err }, 'A step after a commit failed');
      }
    }
    return result;
  }
}
