import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { In, MoreThan } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import { Database, type Records } from '../../platform/database/database';
import { scopeCovers, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Atlas } from './atlas';
import { EntityRow, RelationRow } from './knowledge.entity';
import { standingRelations, type Stated } from './thing';

const MAX_ATLASES = 8;
const ROWS_A_TURN = 1000;
const REFS_A_TURN = 100;

/** The relations that start, or that end, at any of these. */
export async function relationsAt(
  records: Records,
  end: 'fromRef' | 'toRef',
  refs: readonly string[],
  limit?: number,
): Promise<Stated[]> {
  const found: Stated[][] = [];
  for (const chunk of inChunks(refs, REFS_A_TURN)) {
    const rows = await records.of(RelationRow).find({ [end]: In(chunk) }, { limit });
    found.push(standingRelations(rows));
    await nextTurn();
  }
  return found.flat();
}

// Relations that start at an indicator, of which there may be millions, stay in the store.
async function draw(records: Records): Promise<Atlas> {
  const rows: EntityRow[] = [];
  for (let read = ROWS_A_TURN; read === ROWS_A_TURN; await nextTurn()) {
    const next = await records
      .of(EntityRow)
      .find({ id: MoreThan(rows.at(-1)?.id ?? '') }, { order: { id: 'ASC' }, limit: ROWS_A_TURN });
    rows.push(...next);
    read = next.length;
  }
  const atlas = new Atlas(rows);
  const refs = atlas.things.flatMap((thing) => thing.refs);
  atlas.relate(await relationsAt(records, 'fromRef', refs));
  return atlas;
}

/** Draws an atlas once after each change. Organisations with nothing of their own share one. */
@Injectable()
export class Atlases {
  private readonly drawn = new Map<string, Promise<Atlas>>();
  private owners: string[] | undefined;
  private changes = 0;

  constructor(private readonly database: Database) {}

  async of(scope: Scope): Promise<Atlas> {
    const { changes } = this;
    const owners = this.owners ?? (await this.findOwners());
    if (changes !== this.changes) return this.of(scope);
    this.owners = owners;

    const organisationIds = owners.filter((owner) => scopeCovers(scope, owner));
    const key = organisationIds.join(' ');
    const drawing = this.drawn.get(key) ?? draw(this.database.read({ ...scope, organisationIds }));
    this.drawn.delete(key);
    this.drawn.set(key, drawing);
    for (const unused of [...this.drawn.keys()].slice(0, -MAX_ATLASES)) this.drawn.delete(unused);
    try {
      const atlas = await drawing;
      // A load that committed meanwhile may be half in it.
      return changes === this.changes ? atlas : await this.of(scope);
    } catch (error) {
      this.drawn.delete(key);
      throw error;
    }
  }

  discard(): void {
    this.changes += 1;
    this.owners = undefined;
    this.drawn.clear();
  }

  private async findOwners(): Promise<string[]> {
    const records = this.database.read(SYSTEM_SCOPE);
    const owners = new Set([
      ...(await records.of(EntityRow).countBy('organisationId')).keys(),
      ...(await records.of(RelationRow).countBy('organisationId')).keys(),
    ]);
    return [...owners].filter(Boolean);
  }
}
