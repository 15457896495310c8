import type { Type } from '@nestjs/common';
import { classificationsUpTo, type ListEndpoint, type Page, type PageQuery } from '@parapet/core';
import {
  In,
  IsNull,
  type EntityManager,
  type FindOptionsWhere,
  type ObjectLiteral,
  type QueryDeepPartialEntity,
  type SelectQueryBuilder,
  type WhereExpressionBuilder,
} from 'typeorm';
import { Refusal } from '../http/refusal';
import type { Clock } from '../time/clock';
import { inChunks } from './chunks';
import { hydrate } from './hydrate';
import { countRows, matching, readPage } from './paging';
import { newId, OwnedRow, ShareableRow, type Row } from './row';
import { currentOrganisation, scopeCovers, type Scope } from './scope';

/** An array means any of them. */
export type Where<R> = FindOptionsWhere<R> | FindOptionsWhere<R>[];

/** The id is made, and the organisation taken from the scope, unless they are given. */
export type NewRow<R> = Omit<R, 'id' | 'organisationId'> &
  Partial<Pick<R, keyof R & ('id' | 'organisationId')>>;

/** A function gives SQL, such as `() => '"count" + 1'`. */
export type Changes<R> = { [Field in keyof R]?: R[Field] | (() => string) };

export interface FindOptions<R> {
  order?: { [Field in keyof R]?: 'ASC' | 'DESC' };
  limit?: number;
}

async function idsOf<R extends Row>(rows: SelectQueryBuilder<R>): Promise<string[]> {
  return (await rows.select('row.id', 'id').getRawMany<Row>()).map(({ id }) => id);
}

/** One table, as far as a scope may see it. */
export class ReadTable<R extends Row> {
  constructor(
    protected readonly manager: EntityManager,
    protected readonly entity: Type<R>,
    protected readonly scope: Scope,
    private readonly clock: Clock,
  ) {}

  /** For what the methods below cannot say. The table is called `row`; narrow with `andWhere`. */
  query(where: Where<R> = {}): SelectQueryBuilder<R> {
    const builder = this.manager.createQueryBuilder(this.entity, 'row');
    this.confine(builder, where, 'read');
    builder.where = builder.orWhere = () => {
      throw new Error('That would drop the scope: use andWhere');
    };
    return builder;
  }

  async find(where: Where<R> = {}, { order = {}, limit }: FindOptions<R> = {}): Promise<R[]> {
    const builder = this.query(where).select('"row".*').limit(limit);
    for (const [field, direction] of Object.entries<'ASC' | 'DESC' | undefined>(order)) {
      builder.addOrderBy(`row.${field}`, direction);
    }
    return hydrate(this.manager.dataSource.getMetadata(this.entity), await builder.getRawMany());
  }

  async findOne(where: Where<R>, options: FindOptions<R> = {}): Promise<R | null> {
    return (await this.find(where, { ...options, limit: 1 }))[0] ?? null;
  }

  /** Refuses with 404, naming `noun`, when the row is absent or out of scope. */
  async get(id: string, noun: string): Promise<R> {
    const row = await this.findOne({ id } as Where<R>);
    if (!row) throw Refusal.notFound(`${noun} with the id ${id}`);
    return row;
  }

  count(where: Where<R> = {}): Promise<number> {
    return countRows(this.query(where));
  }

  /** How many rows have each value of a column, as it is stored. */
  async countBy(field: keyof R & string, where: Where<R> = {}): Promise<Map<string, number>> {
    const groups = await this.query(where)
      .select(`row.${field}`, 'value')
      .addSelect('COUNT(*)', 'total')
      .groupBy(`row.${field}`)
      .getRawMany<{ value: string; total: number }>();
    return new Map(groups.map(({ value, total }) => [value, Number(total)]));
  }

  ids(where: Where<R> = {}, limit?: number): Promise<string[]> {
    return idsOf(this.query(where).limit(limit));
  }

  /** Of all the rows that a list's query matches. */
  idsMatching(list: ListEndpoint, q: string): Promise<string[]> {
    return idsOf(matching(this.query(), list.list, q, this.clock.now()));
  }

  /** One page of a list whose fields are this table's columns. */
  page(list: ListEndpoint, query: PageQuery, where: Where<R> = {}): Promise<Page<R>> {
    return readPage(() => this.query(where), list.list, query, this.clock.now());
  }

  protected get ownership(): 'owned' | 'shareable' | 'install-wide' {
    if (this.entity.prototype instanceof OwnedRow) return 'owned';
    return this.entity.prototype instanceof ShareableRow ? 'shareable' : 'install-wide';
  }

  protected confine(builder: WhereExpressionBuilder, where: Where<R>, to: 'read' | 'change'): void {
    const { organisationIds, clearance } = this.scope;
    const conditions: (ObjectLiteral | ObjectLiteral[])[] = [];
    if (organisationIds !== 'all' && this.ownership !== 'install-wide') {
      const own = { organisationId: In(organisationIds) };
      const seesShared = to === 'read' && this.ownership === 'shareable';
      conditions.push(seesShared ? [own, { organisationId: IsNull() }] : own);
    }
    const metadata = this.manager.dataSource.getMetadata(this.entity);
    if (clearance !== 'top_secret' && metadata.hasColumnWithPropertyPath('classification')) {
      conditions.push({ classification: In(classificationsUpTo(clearance)) });
    }
    if (Object.keys(where).length > 0) conditions.push(where);
    else if (Array.isArray(where)) conditions.push({ id: In([]) });
    for (const condition of conditions) builder.andWhere(condition);
  }
}

export class WriteTable<R extends Row> extends ReadTable<R> {
  async insert(values: NewRow<R>): Promise<R> {
    const row = this.complete(values);
    await this.store([row], false);
    return row;
  }

  /** With `skipDuplicates`, rows that break a unique index are left out, yet still returned. */
  async insertAll(values: readonly NewRow<R>[], { skipDuplicates = false } = {}): Promise<R[]> {
    const rows = values.map((row) => this.complete(row));
    for (const chunk of inChunks(rows)) await this.store(chunk, skipDuplicates);
    return rows;
  }

  /** Returns how many rows it changed. */
  async update(where: Where<R>, changes: Changes<R>): Promise<number> {
    const builder = this.manager.createQueryBuilder().update(this.entity);
    this.confine(builder, where, 'change');
    const result = await builder.set(changes as QueryDeepPartialEntity<R>).execute();
    return result.affected ?? 0;
  }

  /** For a row that this transaction has read. Written out, as the insert is, for hot paths. */
  async updateRow(row: R, changes: Partial<R>): Promise<void> {
    this.ensureInScope((row as Partial<ShareableRow>).organisationId);
    const { driver } = this.manager.dataSource;
    const { tableName, columns } = this.manager.dataSource.getMetadata(this.entity);
    const values: unknown[] = [];
    const place = (value: unknown): string =>
      driver.createParameter('', values.push(value ?? null) - 1);
    const assignments = columns
      .filter(({ propertyName }) => propertyName in changes)
      .map(
        (column) =>
          `${driver.escape(column.databaseName)} = ${place(driver.preparePersistentValue(column.getEntityValue(changes), column))}`,
      );
    if (assignments.length === 0) return;
    await this.manager.query(
      `UPDATE ${driver.escape(tableName)} SET ${assignments.join(',')} WHERE id = ${place(row.id)}`,
      values,
    );
  }

  async delete(where: Where<R>): Promise<number> {
    const builder = this.manager.createQueryBuilder().delete().from(this.entity);
    this.confine(builder, where, 'change');
    return (await builder.execute()).affected ?? 0;
  }

  private complete(values: NewRow<R>): R {
    const { id = newId(), organisationId: given } = values as Partial<ShareableRow>;
    if (this.ownership === 'install-wide') return { ...values, id } as R;
    const organisationId = given === undefined ? currentOrganisation(this.scope) : given;
    this.ensureInScope(organisationId);
    return { ...values, id, organisationId } as unknown as R;
  }

  private ensureInScope(organisationId: string | null | undefined): void {
    if (this.ownership === 'install-wide') return;
    const allowed = organisationId
      ? scopeCovers(this.scope, organisationId)
      : this.scope.organisationIds === 'all';
    if (!allowed) throw new Error(`That ${this.entity.name} lies outside the scope`);
  }

  // Written out, because TypeORM's builder takes twice as long as SQLite takes to run the result.
  private async store(rows: R[], skipDuplicates: boolean): Promise<void> {
    const { dataSource } = this.manager;
    const { driver } = dataSource;
    const { tableName, columns } = dataSource.getMetadata(this.entity);
    const values: unknown[] = [];
    const tuples = rows.map((row) => {
      const places = columns.map((column) => {
        const value: unknown = driver.preparePersistentValue(column.getEntityValue(row), column);
        return driver.createParameter('', values.push(value ?? null) - 1);
      });
      return `(${places.join(',')})`;
    });
    const names = columns.map(({ databaseName }) => driver.escape(databaseName)).join(',');
    const onConflict = skipDuplicates ? ' ON CONFLICT DO NOTHING' : '';
    const sql = `INSERT INTO ${driver.escape(tableName)} (${names}) VALUES ${tuples.join(',')}`;
    await this.manager.query(sql + onConflict, values);
  }
}
