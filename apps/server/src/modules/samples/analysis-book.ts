import { Injectable } from '@nestjs/common';
import {
  BUILT_IN_ANALYSER,
  summaryOf,
  verdictOf,
  type Behaviour,
  type MalwareAnalysis,
  type SecurityEvent,
} from '@parapet/core';
import { IsNull, Not } from 'typeorm';
import type { Records, Transaction } from '../../platform/database/database';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { AlertsService } from '../alerts/alerts.service';
import { storable } from '../alerts/finding';
import { analysisFinding, weighty } from './analysis-finding';
import { AnalysisRow, ResultRow } from './analysis.entity';
import { hashesOf } from './listed-reasons';

export type { AnalysisRow };

const LISTED_FINDINGS = 20;
const MAX_TEXT_LENGTH = 1024;

export const NO_FINDINGS: Behaviour = { processes: [], files: [], connections: [], registry: [] };

/** What an analysis has while it has no result. */
export const WAITING = {
  status: 'pending',
  error: null,
  verdict: null,
  summary: 'Waiting to be analysed',
  malicious: false,
  endTime: null,
} as const;

export type Subject = Pick<
  AnalysisRow,
  'classification' | 'fileName' | 'sha256' | 'size' | 'typeName' | 'evidenceId'
>;

export interface Conclusion extends Pick<ResultRow, 'files' | 'reasons' | 'steps'> {
  findings?: Behaviour;
  met?: Pick<AnalysisRow, 'rulesVersion' | 'indicatorsVersion'>;
  /** Stored events that hold the hash of one of its files. */
  evidence?: SecurityEvent[];
  /** Why it did not get to its end. */
  error?: string;
}

export const present = (row: AnalysisRow): MalwareAnalysis => ({
  ...row,
  stored: row.evidenceId !== null,
});

export function subjectOf(row: AnalysisRow): Subject {
  const { classification, fileName, sha256, size, typeName, evidenceId } = row;
  return { classification, fileName, sha256, size, typeName, evidenceId };
}

/** Names and reasons quote the sample, whose author chose their length and their characters. */
function tamed<Values extends Partial<AnalysisRow>>(values: Values): Values {
  const entries = Object.entries(values).map(([field, value]) => [
    field,
    typeof value === 'string' && field !== 'sealedPassword'
      ? storable(value.slice(0, MAX_TEXT_LENGTH))
      : value,
  ]);
  return Object.fromEntries(entries) as Values;
}

function firstOf({ processes, files, connections, registry }: Behaviour): Behaviour {
  const first = <Item>(items: Item[]): Item[] => items.slice(0, LISTED_FINDINGS);
  return {
    processes: first(processes),
    files: first(files),
    connections: first(connections),
    registry: first(registry),
  };
}

/** Every change to an analysis passes here, whether the built-in analyser or a sandbox made it. */
@Injectable()
export class AnalysisBook {
  constructor(
    private readonly alerts: AlertsService,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  async open(tx: Transaction, given: Subject & Partial<AnalysisRow>): Promise<AnalysisRow> {
    const row = await tx.of(AnalysisRow).insert({
      ...WAITING,
      sealedPassword: null,
      environment: BUILT_IN_ANALYSER,
      environmentId: BUILT_IN_ANALYSER,
      detonated: false,
      reportDigest: null,
      rulesVersion: null,
      indicatorsVersion: null,
      confidence: null,
      threatCategory: [],
      findings: NO_FINDINGS,
      fileCount: 0,
      alertId: null,
      submittedBy: tx.scope.actor.name,
      startTime: this.clock.iso(),
      askedAt: this.clock.iso(),
      ...tamed(given),
    });
    this.announce(tx, row);
    return row;
  }

  get(records: Records, id: string): Promise<AnalysisRow> {
    return records.of(AnalysisRow).get(id, 'analysis');
  }

  ofReport(records: Records, reportDigest: string): Promise<AnalysisRow | null> {
    return records.of(AnalysisRow).findOne({ reportDigest });
  }

  /** The built-in analyser keeps one analysis of a file under each of its names. */
  builtInOf(records: Records, subject: Subject): Promise<AnalysisRow | null> {
    const { fileName, sha256, classification } = tamed(subject);
    const where = { fileName, classification, sha256: sha256 ?? IsNull(), detonated: false };
    return records.of(AnalysisRow).findOne(where);
  }

  async change(
    tx: Transaction,
    row: AnalysisRow,
    changes: Partial<AnalysisRow>,
  ): Promise<AnalysisRow> {
    await tx.of(AnalysisRow).updateRow(row, tamed(changes));
    this.announce(tx, row);
    return { ...row, ...tamed(changes) };
  }

  /** Returns how many alerts it opened or updated. */
  async conclude(
    tx: Transaction,
    row: AnalysisRow,
    { files, reasons, steps, findings = NO_FINDINGS, evidence = [], error, met }: Conclusion,
  ): Promise<number> {
    const { id, organisationId, classification } = row;
    const hashes = [...new Set([row, ...files].flatMap(hashesOf))];
    await tx.of(ResultRow).delete({ id });
    await tx
      .of(ResultRow)
      .insert({ id, organisationId, classification, hashes, files, reasons, steps, findings });

    const parts = [...files, { reasons, steps }];
    const verdict = verdictOf(parts);
    const grave = weighty(parts.flatMap((part) => part.reasons));
    const ended = await this.change(tx, row, {
      ...met,
      status: error === undefined ? 'completed' : 'failed',
      error: error ?? null,
      verdict,
      summary: summaryOf(parts),
      malicious: verdict === 'malicious',
      threatCategory: [...new Set(grave.flatMap(({ category }) => category ?? []))],
      findings: firstOf(findings),
      fileCount: files.length,
      typeName: files[0]?.typeName ?? row.typeName,
      endTime: row.endTime ?? this.clock.iso(),
    });
    if (grave.length === 0) return 0;
    const finding = analysisFinding(ended, grave, { files, evidence }, this.clock.iso());
    const raised = await this.alerts.raise(tx, [finding]);
    const alertId = raised[0] ?? row.alertId ?? (await this.alertOfTheFile(tx, row));
    await tx.of(AnalysisRow).updateRow(row, { alertId });
    return raised.length;
  }

  /** The step of this name could not be done, and nothing else was. */
  async fail(tx: Transaction, id: string, step: string, error: string): Promise<void> {
    const row = await tx.of(AnalysisRow).findOne({ id });
    const steps = [{ name: step, outcome: 'failed', detail: error } as const];
    if (row) await this.conclude(tx, row, { files: [], reasons: [], steps, error });
  }

  announce(tx: Transaction, row: AnalysisRow): void {
    this.live.changed(tx, ['malwareAnalyses', 'sandboxEnvironments'], row);
  }

  private async alertOfTheFile(tx: Transaction, { sha256 }: AnalysisRow): Promise<string | null> {
    if (sha256 === null) return null;
    const other = await tx.of(AnalysisRow).findOne({ sha256, alertId: Not(IsNull()) });
    return other?.alertId ?? null;
  }
}
