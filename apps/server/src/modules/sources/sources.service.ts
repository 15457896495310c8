import { Injectable } from '@nestjs/common';
import {
  api,
  type NewSource,
  type Page,
  type PageQuery,
  type Source,
  type SourceChanges,
  type SourcePreset,
} from '@parapet/core';
import { IsNull, Not } from 'typeorm';
import type { Caller } from '../../platform/access/caller';
import { Database, type Transaction } from '../../platform/database/database';
import { currentOrganisation, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { under } from './fetcher';
import { SourceEditor } from './source-editor';
import { healthOf, SourceHealth } from './source-health';
import { isRecommended, SourceKinds } from './source-kinds';
import { SourceSchedule } from './source-schedule';
import { SourceRow } from './source.entity';

export interface Asker {
  scope: Scope;
  caller: Pick<Caller, 'operator' | 'grants'>;
}

const OPERATOR_ONLY =
  'A source that the whole install shares needs an administrator of the whole install';

/** What is shared is changed only in a scope of every organisation. */
const acrossInstall = (tx: Transaction): Transaction =>
  tx.within({ ...tx.scope, organisationIds: 'all' });

/** Who may see and do what with sources. */
@Injectable()
export class SourcesService {
  constructor(
    private readonly database: Database,
    private readonly kinds: SourceKinds,
    private readonly editor: SourceEditor,
    private readonly schedule: SourceSchedule,
    private readonly health: SourceHealth,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  async list(asker: Asker, query: PageQuery): Promise<Page<Source>> {
    const page = await this.database.read(asker.scope).of(SourceRow).page(api.sources.list, query);
    return { ...page, items: page.items.map((source) => this.shown(asker, source)) };
  }

  async get(asker: Asker, id: string): Promise<Source> {
    return this.shown(asker, await this.database.read(asker.scope).of(SourceRow).get(id, 'source'));
  }

  async presets(scope: Scope): Promise<SourcePreset[]> {
    const table = this.database.read(scope).of(SourceRow);
    const added = await table.find({ preset: Not(IsNull()) }, { order: { enabled: 'DESC' } });
    return this.kinds.presets.map((preset) => {
      const { id = null, enabled = false } = added.find((one) => one.preset === preset.id) ?? {};
      return { ...preset, recommended: isRecommended(preset), sourceId: id, enabled };
    });
  }

  async create(asker: Asker, given: NewSource): Promise<Source> {
    const { scope, caller } = asker;
    const shared = given.shared ?? (caller.operator && given.preset !== undefined);
    if (shared && !caller.operator) throw Refusal.forbidden(OPERATOR_ONLY);
    const owner = shared ? null : currentOrganisation(scope);
    const source = await this.database.write(scope, (tx) =>
      this.editor.add(acrossInstall(tx), owner, given),
    );
    return this.shown(asker, source);
  }

  enableRecommended(asker: Asker, mirror?: string): Promise<Source[]> {
    return this.database.write({ ...asker.scope, organisationIds: 'all' }, async (tx) => {
      const sources: SourceRow[] = [];
      for (const { id: preset } of this.kinds.presets.filter(isRecommended)) {
        const changes = { enabled: true, url: mirror && under(mirror, `${preset}/`) };
        const known = await tx.of(SourceRow).findOne({ preset, organisationId: IsNull() });
        sources.push(
          await (known
            ? this.editor.change(tx, known, changes)
            : this.editor.add(tx, null, { preset, ...changes })),
        );
      }
      return sources.map((source) => this.shown(asker, source));
    });
  }

  async update(asker: Asker, id: string, changes: SourceChanges): Promise<Source> {
    return this.shown(
      asker,
      await this.manage(asker, id, (tx, source) => this.editor.change(tx, source, changes)),
    );
  }

  async fetchNow(asker: Asker, id: string): Promise<Source> {
    const started = await this.manage(asker, id, async (tx, source) => {
      if (!source.enabled) throw Refusal.conflict(`${source.name} is off. Turn it on to fetch it`);
      const wait = Date.parse(source.notBefore ?? '') - this.clock.now().getTime();
      if (wait > 0) throw Refusal.tooFast(`requests, says ${source.name}`, wait);
      await this.editor.record(tx, 'source.fetch', source);
      return source.fetching ? source : this.schedule.restart(tx, source);
    });
    return this.shown(asker, started);
  }

  async remove(asker: Asker, id: string): Promise<void> {
    // First off, so that no fetch brings back what is being forgotten.
    const source = await this.manage(asker, id, async (tx, found) =>
      this.schedule.restart(
        tx,
        await this.health.save(tx, found, { enabled: false, cursor: null }),
      ),
    );
    await this.kinds.kindOf(source).forget(source, async (outer) => {
      const tx = acrossInstall(outer.within(asker.scope));
      await tx.of(SourceRow).delete({ id });
      await this.health.clearAlert(tx, source);
      await this.editor.record(tx, 'source.delete', source);
      this.live.changed(tx, ['sources'], source);
    });
  }

  private manage(
    { scope, caller }: Asker,
    id: string,
    work: (tx: Transaction, source: SourceRow) => Promise<SourceRow>,
  ): Promise<SourceRow> {
    return this.database.write(scope, async (tx) => {
      const source = await tx.of(SourceRow).get(id, 'source');
      if (source.organisationId === null && !caller.operator)
        throw Refusal.forbidden(OPERATOR_ONLY);
      return work(acrossInstall(tx), source);
    });
  }

  private shown({ caller }: Asker, source: SourceRow): Source {
    const grant = caller.grants.find(({ id, operator }) =>
      source.organisationId === null ? operator : id === source.organisationId,
    );
    const editable = caller.operator || (source.organisationId !== null && grant?.role === 'admin');
    const { lastError, lastLoad } = source;
    return {
      ...source,
      ...healthOf(source, this.clock.now()),
      credit: this.kinds.presetOf(source)?.credit ?? null,
      hasKey: source.sealedKey !== null,
      editable,
      ...(!editable && { url: null, username: null }),
      // These can name the operator's own hosts, or quote what is too strictly marked to be shared.
      ...(!editable &&
        !grant && {
          lastError: lastError && 'The last fetch failed. The operator can see why',
          lastLoad: lastLoad && { ...lastLoad, warnings: [] },
        }),
    };
  }
}
