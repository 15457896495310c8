import { Injectable } from '@nestjs/common';
import { ASSUMPTIONS } from '@parapet/core';
import { DamagedFile, EVENT_READERS } from '@parapet/engines';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../platform/blobs/file-formats';
import { Config } from '../../platform/config/config';
import {
  EventWriter,
  stagingFolder,
  type BatchPlan,
} from '../../platform/event-store/event-writer';
import { Workers } from '../../platform/workers/workers';
import { stageArchive, surveyArchive, type SurveyedLog } from './archive-tasks';
import type { StoredFile } from './log-file';
import { LogStreams, type Continuation } from './log-streams';
import { hashOpening, stageLog, type StagedLogs, type Staging } from './log-tasks';
import { NO_OUTCOME, PackedCaptures, sumOf } from './packed-captures';
import { correctionOf, NOT_REPLACED, REPLACED, type Correction } from './time-correction';

export const ARCHIVE_FORMAT = 'archive';

// The rest is for the detectors.
const READING_SHARE = 0.95;

interface Load {
  file: ImportedFile;
  commit: CommitImport;
  logs: SurveyedLog[];
  warnings: string[];
}

/** Loads a log, or an archive of logs, as one batch, leaving out what earlier copies brought. */
@Injectable()
export class LogLoader {
  constructor(
    private readonly workers: Workers,
    private readonly streams: LogStreams,
    private readonly writer: EventWriter,
    private readonly config: Config,
    private readonly captures: PackedCaptures,
    formats: FileFormats,
  ) {
    for (const reader of EVENT_READERS) {
      formats.register({
        ...reader,
        holds: 'events',
        load: (file, commit) => this.loadLog(reader.id, file, commit),
      });
    }
    formats.register({
      id: ARCHIVE_FORMAT,
      title: 'Logs and captures in a zip or tar file',
      holds: 'events',
      // An archive of something particular, such as rules, is certain of it.
      recognise: ({ entryNames }) => (entryNames ? 'likely' : 'no'),
      load: (file, commit) => this.loadArchive(file, commit),
    });
  }

  private stored({ path, zone, given, modifiedAt, broughtAt }: ImportedFile): StoredFile {
    return {
      path,
      zone,
      year: given.year,
      modifiedAt,
      broughtAt,
      scratch: stagingFolder(this.config),
    };
  }

  private async loadLog(format: string, file: ImportedFile, commit: CommitImport): Promise<void> {
    const log = { ...this.stored(file), format };
    const opening = await this.workers.run(hashOpening, log, { signal: file.signal });
    await this.load({ file, commit, logs: [{ log, opening, digest: file.sha256 }], warnings: [] });
  }

  private async loadArchive(file: ImportedFile, commit: CommitImport): Promise<void> {
    const { signal } = file;
    const { logs, captures, warnings } = await this.workers.run(surveyArchive, this.stored(file), {
      signal,
    });
    if (logs.length + captures.size === 0)
      throw new DamagedFile(['The archive holds no log or capture.', ...warnings].join(' '));
    const captured = await this.captures.load(file, captures);
    const commitAll: CommitImport = (write) =>
      commit(async (tx) => sumOf(await write(tx), captured));
    if (logs.length === 0) return commitAll(() => Promise.resolve({ ...NO_OUTCOME, warnings }));
    await this.load({ file, commit: commitAll, logs, warnings });
  }

  private load(load: Load): Promise<void> {
    const { file, logs, warnings } = load;
    return this.streams.inTurn(file, logs, async () => {
      const candidates = await this.streams.candidates(file, logs);
      const continuations = await this.streams.continuations(file, logs, candidates);
      const correction = correctionOf(file, continuations);
      if (correction) warnings.unshift(correction === 'impossible' ? NOT_REPLACED : REPLACED);
      if (typeof correction !== 'object') return this.store(load, continuations);
      const afresh = continuations.map(({ log, opening, digest }) => ({ log, opening, digest }));
      await this.store(load, await this.streams.continuations(file, afresh, []), correction);
    });
  }

  /** A log by itself goes on in its stream. An archive's logs share a new one. */
  private staging(
    file: ImportedFile,
    logs: Continuation[],
  ): Pick<BatchPlan<StagedLogs>, 'stream' | 'firstPosition' | 'fill'> {
    const alone = logs.find(({ log }) => log.entry === undefined);
    return {
      stream: alone?.stream ?? file.importId,
      firstPosition: Math.min(alone?.known ?? 0, alone?.row?.records ?? 0) + 1,
      fill: (append, folder, plan) => {
        const onUpdate = async ({ rows, share }: Staging): Promise<void> => {
          await append(rows);
          file.progress(READING_SHARE * share);
        };
        const options = { signal: file.signal, onUpdate };
        const wanted = logs.map(({ log, known }) => ({ log, known }));
        return alone
          ? this.workers.run(
              stageLog,
              { log: alone.log, known: alone.known, folder, plan },
              options,
            )
          : this.workers.run(
              stageArchive,
              { file: this.stored(file), logs: wanted, folder, plan },
              options,
            );
      },
    };
  }

  private store(load: Load, logs: Continuation[], correction?: Correction): Promise<void> {
    const { file } = load;
    const { scope, signal, classification, broughtAt: ingestedAt } = file;
    const staging = this.staging(file, logs);
    const commit: BatchPlan<StagedLogs>['commit'] = ({ totals, skipped, ...staged }, record) => {
      if (totals.every(({ total }) => total === 0)) {
        const [first = ''] = staged.warnings;
        throw new DamagedFile(`No record could be read as ${logs[0]?.log.format}. ${first}`.trim());
      }
      return load.commit(async (tx) => {
        if (correction) {
          await this.streams.forget(tx, correction.rows);
          await this.writer.withdraw(tx, correction.heldIn);
        }
        const counts = { records: 0, duplicates: 0 };
        for (const [place, log] of logs.entries()) {
          const read = totals[place] ?? { total: 0, assumed: {} };
          const records = Math.max(read.total - log.known, 0);
          if (records > 0) await this.streams.remember(tx, file, log, read, staging.stream);
          counts.records += records;
          counts.duplicates += read.total - records;
        }
        const assumed = ASSUMPTIONS.filter((part) => totals.some((read) => part in read.assumed));
        const warnings = [...load.warnings, ...staged.warnings];
        return { ...counts, skipped, assumed, warnings, alerts: await record(tx) };
      });
    };
    return this.writer.write(scope, { ...staging, classification, ingestedAt, commit }, signal);
  }
}
