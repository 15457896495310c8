import { Injectable } from '@nestjs/common';
import {
  api,
  type MemoryAnalysis,
  type MemoryAnalysisDetail,
  type MemorySummary,
  type Page,
  type PageQuery,
  type Reason,
} from '@parapet/core';
import { Database, type Transaction } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { AlertsService } from '../alerts/alerts.service';
import { Detectors } from '../alerts/detectors';
import { YaraRules } from '../rules/yara-rules';
import { DumpBook } from './dump-book';
import { alarming, findingOf, MEMORY_DETECTOR } from './dump-finding';
import { conclusionOf, detailOf, judgedOf, processesOf, type AllFindings } from './findings';
import { DumpRow, MemoryAnalysisRow } from './memory.entity';

type News = Partial<AllFindings & Pick<MemoryAnalysisRow, 'analysisDuration'>>;

const NOTHING_YET = { scanned: null, machine: null, command: null, analysisDuration: null };

const reasonsOf = (findings: AllFindings): Reason[] =>
  alarming(judgedOf(findings).flatMap(({ reasons }) => reasons));

@Injectable()
export class AnalysesService {
  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly alerts: AlertsService,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    private readonly rules: YaraRules,
    detectors: Detectors,
  ) {
    rules.watch(async (tx, organisationId) =>
      live.changed(tx, ['memoryAnalyses'], { organisationId }),
    );
    detectors.register(async (scope) => [
      {
        id: MEMORY_DETECTOR,
        name: 'Memory forensics',
        kind: 'other',
        path: '/memory-forensics',
        status: (await database.read(scope).of(DumpRow).count()) > 0 ? 'active' : 'idle',
        note: 'Judges each memory dump that is brought',
      },
    ]);
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<MemoryAnalysis>> {
    const table = this.database.read(scope).of(MemoryAnalysisRow);
    const page = await table.page(api.memoryAnalyses.list, query);
    return { ...page, items: await Promise.all(page.items.map((row) => this.present(row))) };
  }

  async get(scope: Scope, id: string): Promise<MemoryAnalysisDetail> {
    const table = this.database.read(scope).of(MemoryAnalysisRow);
    return this.present(await table.get(id, 'memory analysis'));
  }

  async summary(scope: Scope): Promise<MemorySummary> {
    const records = this.database.read(scope);
    const byStatus = await records.of(DumpRow).countBy('status');
    const analyses = records.of(MemoryAnalysisRow);
    const totals = await analyses
      .query()
      .select('SUM(row.maliciousProcessCount)', 'processes')
      .addSelect('AVG(row.analysisDuration)', 'seconds')
      .getRawOne<{ processes: number | string | null; seconds: number | null }>();
    return {
      dumps: [...byStatus.values()].reduce((sum, count) => sum + count, 0),
      analyzing: byStatus.get('analyzing') ?? 0,
      completed: byStatus.get('completed') ?? 0,
      exploits: await analyses.count({ exploitDetected: true }),
      maliciousProcesses: Number(totals?.processes ?? 0),
      averageSeconds: totals?.seconds ?? null,
    };
  }

  /** Joins news to what is known of a dump, and alerts on each reason once. */
  async add(
    tx: Transaction,
    dump: DumpRow,
    news: News,
  ): Promise<{ dump: DumpRow; analysis: MemoryAnalysisRow; alerts: number }> {
    const table = tx.of(MemoryAnalysisRow);
    const known = await table.findOne({ dumpId: dump.id });
    const findings = { ...(known ?? NOTHING_YET), ...news };
    const alertIds = await this.alert(tx, dump, known ?? NOTHING_YET, findings);
    const changes = {
      ...news,
      ...conclusionOf(findings),
      alertId: alertIds[0] ?? known?.alertId ?? null,
      completedAt: this.clock.iso(),
    };
    const { id: dumpId, organisationId, classification, fileName } = dump;
    const about = { dumpId, organisationId, classification, fileName };
    if (known) await table.updateRow(known, changes);
    const analysis = known
      ? { ...known, ...changes }
      : await table.insert({ ...NOTHING_YET, ...about, ...changes });
    this.live.changed(tx, ['memoryAnalyses'], dump);
    const processCount = processesOf(findings).length || null;
    const shown = { analysisId: analysis.id, verdict: analysis.verdict, processCount };
    return { dump: await this.book.change(tx, dump, shown), analysis, alerts: alertIds.length };
  }

  private async present(row: MemoryAnalysisRow): Promise<MemoryAnalysisDetail> {
    return detailOf(row, await this.rules.version(row.organisationId));
  }

  private async alert(
    tx: Transaction,
    dump: DumpRow,
    before: AllFindings,
    after: AllFindings,
  ): Promise<string[]> {
    const keyOf = ({ id, message }: Reason): string => `${id} ${message}`;
    const told = new Set(reasonsOf(before).map(keyOf));
    const [chief, ...others] = reasonsOf(after);
    if (!chief) return [];
    const fresh = [chief, ...others].filter((reason) => !told.has(keyOf(reason)));
    if (fresh.length === 0) return [];
    const finding = findingOf(dump, { reasons: [chief, ...others], fresh }, this.clock.iso());
    return this.alerts.raise(tx, [finding]);
  }
}
