import {
  DamagedFile,
  logsAt,
  ReadReport,
  type ParsedEvent,
  type ReadContext,
} from '@parapet/engines';
import { CommandError } from '../exit';
import { shownName, type Target } from './targets';

export interface ScannedFile {
  file: string;
  format: string;
  records: number;
  skipped: number;
}

export interface LogListener {
  /** `file.records` does not count these yet. */
  onEvents(events: readonly ParsedEvent[], file: ScannedFile): void;
  warn(sentence: string): void;
}

export async function readLogs(
  target: Target,
  notLogs: ReadonlySet<string>,
  reading: Omit<ReadContext, 'report'>,
  listener: LogListener,
): Promise<ScannedFile[]> {
  const { path, shown } = target;
  const report = new ReadReport();
  const files: ScannedFile[] = [];
  try {
    for await (const log of logsAt(path, { ...reading, report }, notLogs)) {
      const file = {
        file: shownName(target, log.name),
        format: log.format,
        records: 0,
        skipped: 0,
      };
      for await (const events of log.events) {
        listener.onEvents(events, file);
        file.records += events.length;
      }
      files.push({ ...file, skipped: log.report.skipped });
      for (const warning of log.report.warnings()) listener.warn(`${file.file}: ${warning}`);
    }
  } catch (error) {
    throw error instanceof DamagedFile ? new CommandError(`${shown}: ${error.message}`) : error;
  }
  for (const warning of report.warnings()) listener.warn(warning.replaceAll(path, shown));
  return files;
}
