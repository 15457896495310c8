import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable, type Type } from '@nestjs/common';
import type { Tlp } from '@parapet/core';
import type { Entity, Relation } from '@parapet/engines';
import { In } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import type { Transaction } from '../../platform/database/database';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { IntelSinks, ownerOf, type Origin } from '../indicators/intake/sinks';
import { Atlases } from './atlases';
import { descriptionOf, shortName } from './description';
import { EntityRow, RelationRow, type StatementRow } from './knowledge.entity';

/** How one kind of record is kept. */
interface Shelf<Given, R extends StatementRow> {
  table: Type<R>;
  /** An origin has one row for each subject. */
  subject(record: Given): string;
  content(record: Given): Omit<R, keyof StatementRow>;
  /** Of two in one load, whether the first stands. */
  prevails(first: Given, second: Given): boolean;
  /** Whether a stored row is newer than what a load brings. */
  outdates?(stored: R, record: Given): boolean;
}

const isLater = (a = '', b = ''): boolean => a > b;

const ENTITIES: Shelf<Entity, EntityRow> = {
  table: EntityRow,
  subject: ({ ref }) => shortName(ref),
  content: (entity) => ({ ref: shortName(entity.ref), says: descriptionOf(entity) }),
  prevails: (first, second) => isLater(first.modified, second.modified),
  outdates: ({ says }, { modified }) => modified !== undefined && isLater(says.modified, modified),
};

const RELATIONS: Shelf<Relation, RelationRow> = {
  table: RelationRow,
  subject: ({ type, from, to }) => `${type} ${from} ${to}`,
  content: ({ type, from, to, revoked = false }) => ({
    type: shortName(type),
    fromRef: shortName(from),
    toRef: shortName(to),
    revoked,
  }),
  // A publisher revokes one relationship and issues another between the same two.
  prevails: (first) => !first.revoked,
};

/** Keeps the entities and relations that each origin gives, apart from every other origin's. */
@Injectable()
export class Statements {
  constructor(
    private readonly atlases: Atlases,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    sinks: IntelSinks,
  ) {
    sinks.register('entity', {
      store: (tx, origin, records) => this.store(tx, ENTITIES, origin, records),
      forget: (tx, origin) => this.forget(tx, EntityRow, origin),
    });
    sinks.register('relation', {
      store: (tx, origin, records) => this.store(tx, RELATIONS, origin, records),
      forget: (tx, origin) => this.forget(tx, RelationRow, origin),
    });
  }

  private async store<Given extends { tlp?: Tlp }, R extends StatementRow>(
    tx: Transaction,
    shelf: Shelf<Given, R>,
    origin: Origin,
    records: Given[],
  ): Promise<{ alerts: number }> {
    const table = tx.of<StatementRow>(shelf.table);
    const given = new Map<string, Given>();
    for (const chunk of inChunks(records)) {
      for (const record of chunk) {
        const id = hash('sha256', `${origin.id}\n${shelf.subject(record)}`).slice(0, 24);
        const first = given.get(id);
        if (!first || !shelf.prevails(first, record))
          given.set(id, { ...record, tlp: record.tlp ?? origin.defaults?.tlp });
      }
      await nextTurn();
    }

    let changes = 0;
    for (const chunk of inChunks([...given])) {
      const found = (await table.find({ id: In(chunk.map(([id]) => id)) })) as R[];
      const stored = new Map(found.map((row) => [row.id, row]));
      const fresh = chunk.flatMap(([id, record]) => {
        const known = stored.get(id);
        const row = {
          ...shelf.content(record),
          id,
          organisationId: ownerOf(origin, record.tlp),
          sourceId: origin.id,
          source: origin.name,
        };
        const stands =
          known &&
          (shelf.outdates?.(known, record) ||
            isDeepStrictEqual(known, { ...row, receivedAt: known.receivedAt }));
        return stands ? [] : { ...row, receivedAt: this.clock.iso() };
      });
      const revised = fresh.map(({ id }) => id).filter((id) => stored.has(id));
      if (revised.length > 0) await table.delete({ id: In(revised) });
      changes += (await table.insertAll(fresh)).length;
      await nextTurn();
    }

    const held = origin.replaces ? await table.ids({ sourceId: origin.id }) : [];
    for (const ids of inChunks(held.filter((id) => !given.has(id)))) {
      changes += await table.delete({ id: In(ids) });
      await nextTurn();
    }
    if (changes > 0) this.announce(tx, origin);
    return { alerts: 0 };
  }

  private async forget(tx: Transaction, table: Type<StatementRow>, origin: Origin): Promise<void> {
    if ((await tx.of(table).delete({ sourceId: origin.id })) > 0) this.announce(tx, origin);
  }

  private announce(tx: Transaction, { owner }: Origin): void {
    tx.afterCommit(() => this.atlases.discard());
    this.live.changed(tx, ['knowledge'], { organisationId: owner });
  }
}
