import { Injectable } from '@nestjs/common';
import {
  caseName,
  casePath,
  formatBytes,
  messageOf,
  MINUTE,
  ruleDetector,
  SECOND,
  type FileReport,
  type YaraMatch,
} from '@parapet/core';
import { SAMPLE_LIMITS } from '@parapet/engines';
import { IsNull, Not, Or } from 'typeorm';
import { Evidence } from '../../platform/blobs/evidence';
import { Config } from '../../platform/config/config';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Routines } from '../../platform/time/routines';
import { Workers } from '../../platform/workers/workers';
import { AlertsService } from '../alerts/alerts.service';
import type { Finding } from '../alerts/finding';
import { YaraRules, type ActiveYara } from '../rules/yara-rules';
import { analyseStoredSample } from '../samples/sample-tasks';
import { CaseBook } from './case-book';
import type { CaseEdit } from './case-edit';
import { CaseFileRow, CaseRow } from './case.entity';

const FILES_A_TURN = 10;
const TIME_LIMIT = 2 * MINUTE;
const KEPT = { removedAt: IsNull() };
const FAILED = 'failed';

interface Scan {
  /** By the rule's id. */
  matches: Map<string, YaraMatch>;
  failure?: string;
}

/** Keeps attachments up to date with the YARA rules. What is found stays in the case, under its classification. */
@Injectable()
export class FileScans {
  constructor(
    private readonly database: Database,
    private readonly rules: YaraRules,
    private readonly workers: Workers,
    private readonly evidence: Evidence,
    private readonly book: CaseBook,
    private readonly alerts: AlertsService,
    private readonly config: Config,
    routines: Routines,
  ) {
    const routine = routines.every('scans of attachments', 30 * SECOND, async (signal) => {
      if (await this.turn(signal)) routine.wake();
    });
  }

  /** A few files of each organisation. True if there may be more. */
  async turn(signal: AbortSignal): Promise<boolean> {
    const files = this.database.read(SYSTEM_SCOPE).of(CaseFileRow);
    let hasMore = false;
    for (const organisationId of (await files.countBy('organisationId', KEPT)).keys()) {
      const rulesVersion = Or(IsNull(), Not(await this.rules.version(organisationId)));
      const newest = { order: { id: 'DESC' }, limit: FILES_A_TURN } as const;
      const stale = await files.find({ ...KEPT, organisationId, rulesVersion }, newest);
      if (stale.length === 0) continue;
      const yara = await this.rules.of(organisationId);
      for (const file of stale) {
        const scan = await this.scan(file, yara, signal);
        await this.database.write(SYSTEM_SCOPE, (tx) => this.record(tx, file.id, yara, scan));
      }
      hasMore ||= stale.length === FILES_A_TURN;
    }
    return hasMore;
  }

  private async scan(file: CaseFileRow, yara: ActiveYara, signal: AbortSignal): Promise<Scan> {
    const matches = new Map<string, YaraMatch>();
    if (yara.rules.length === 0) return { matches };
    if (file.size > SAMPLE_LIMITS.bytes)
      return { matches, failure: `It is over the limit of ${formatBytes(SAMPLE_LIMITS.bytes)}` };
    const sample = { path: this.evidence.pathOf(file.sha256), name: file.name, yara };
    const onUpdate = (report: FileReport): void => {
      for (const match of report.matches) matches.set(match.ruleId, match);
    };
    try {
      const options = { signal, onUpdate, timeLimit: TIME_LIMIT };
      await this.workers.run(analyseStoredSample, { ...sample, listed: new Map() }, options);
      return { matches };
    } catch (error) {
      signal.throwIfAborted();
      return { matches, failure: messageOf(error) };
    }
  }

  private async record(tx: Transaction, id: string, yara: ActiveYara, scan: Scan): Promise<void> {
    const file = await tx.of(CaseFileRow).findOne({ ...KEPT, id });
    if (!file) return;
    const told = new Set(file.scanNews);
    const matches = [...scan.matches.values()].filter(({ ruleId }) => !told.has(ruleId));
    const failure = told.has(FAILED) ? undefined : scan.failure;
    const scanNews = [
      ...told,
      ...matches.map(({ ruleId }) => ruleId),
      ...(failure ? [FAILED] : []),
    ];
    await tx.of(CaseFileRow).updateRow(file, { rulesVersion: yara.version, scanNews });
    if (matches.length === 0 && !failure) return;

    const owner = await tx.of(CaseRow).get(file.caseId, 'case');
    await this.book.edit(tx, owner, 'scan-file', async (edit) => {
      edit.details.file = id;
      if (failure) await edit.log(`YARA could not scan ${file.name}: ${failure}`);
      for (const { rule } of matches) await edit.log(`${file.name} matches the YARA rule ${rule}`);
      // Whoever has just attached it is looking at the case.
      if (file.rulesVersion === null) return;
      const grave = matches.filter(({ severity }) => severity !== 'info' && severity !== 'low');
      await this.alerts.raise(
        tx,
        grave.map((match) => this.findingOf(edit, id, match)),
      );
    });
  }

  /** It leaves out the file's name, since the case may be classified higher later on. */
  private findingOf({ row, now }: CaseEdit, fileId: string, match: YaraMatch): Finding {
    return {
      organisationId: row.organisationId,
      classification: row.classification,
      detector: ruleDetector(match.ruleId),
      key: fileId,
      title: `An attachment of ${caseName(row)} matches ${match.rule}`,
      description: `The rule is newer than the attachment, which the case's timeline names. ${this.config.publicUrl}${casePath(row.id)}`,
      severity: match.severity,
      category: 'malware',
      author: match.author,
      count: 1,
      firstSeen: now,
      lastSeen: now,
      evidence: [],
      backwards: true,
    };
  }
}
