import { Injectable } from '@nestjs/common';
import {
  api,
  pluralise,
  type IndicatorMark,
  type NewMarks,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { normalIndicator, type TypedValue } from '@parapet/engines';
import { In } from 'typeorm';
import { Audit } from '../../../platform/audit/audit';
import { inChunks } from '../../../platform/database/chunks';
import { Database, type Transaction } from '../../../platform/database/database';
import { currentOrganisation, type Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { MarkRow } from '../indicator.entity';
import { Upkeep } from '../store/upkeep';

function normalValues(written: string[]): TypedValue[] {
  const values = written.map((text) => {
    const value = normalIndicator(text);
    if (value) return value;
    throw Refusal.invalid({
      values: [
        `${JSON.stringify(text.slice(0, 100))} is not an address, a domain, a URL, a digest or another indicator`,
      ],
    });
  });
  return [...new Map(values.map((one) => [one.value, one])).values()];
}

@Injectable()
export class MarksService {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  list(scope: Scope, query: PageQuery): Promise<Page<IndicatorMark>> {
    return this.database.read(scope).of(MarkRow).page(api.indicatorMarks.list, query);
  }

  create(scope: Scope, { values, kind, note }: NewMarks): Promise<IndicatorMark[]> {
    const about = {
      organisationId: currentOrganisation(scope),
      kind,
      note,
      markedBy: scope.actor.name,
      markedAt: this.clock.iso(),
    };
    const marks = normalValues(values).map(({ type, value: ioc }) => ({ ...about, type, ioc }));
    const iocs = marks.map(({ ioc }) => ioc);
    return this.change(scope, async (tx) => {
      const table = tx.of(MarkRow);
      for (const chunk of inChunks(iocs))
        await table.delete({ organisationId: about.organisationId, ioc: In(chunk) });
      const name = iocs.length === 1 ? String(iocs[0]) : pluralise(iocs.length, 'value');
      await this.audit.record(
        tx,
        'indicator.mark',
        { id: null, name, organisationId: about.organisationId },
        { kind, note, values: iocs },
      );
      return table.insertAll(marks);
    });
  }

  async remove(scope: Scope, id: string): Promise<void> {
    await this.change(scope, async (tx) => {
      const mark = await tx.of(MarkRow).get(id, 'mark');
      await tx.of(MarkRow).delete({ id });
      await this.audit.record(
        tx,
        'indicator.unmark',
        { ...mark, name: mark.ioc },
        { kind: mark.kind },
      );
      return [mark];
    });
  }

  private async change(
    scope: Scope,
    work: (tx: Transaction) => Promise<MarkRow[]>,
  ): Promise<MarkRow[]> {
    const marks = await this.database.write(scope, async (tx) => {
      const changed = await work(tx);
      // Once such a mark is gone, its row looks like that of any other active value.
      const forced = changed.filter(({ kind }) => kind === 'alert').map(({ ioc }) => ioc);
      await this.upkeep.reconsider(tx, true, forced);
      this.live.changed(tx, ['indicatorMarks', 'indicators', 'addresses'], changed[0]);
      return changed;
    });
    await this.upkeep.refreshNow(marks.map(({ ioc }) => ioc));
    return marks;
  }
}
