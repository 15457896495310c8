import { DETECTION_BYTES } from '@parapet/core';
import { entriesAt, reportUnreadable, type FileEntry } from '../archives';
import { CAPTURE_READERS } from '../captures/capture-reader';
import { INTEL_READERS } from '../intel/intel-readers';
import { peek } from '../text/bytes';
import { ReadReport } from '../text/read-report';
import { bestFormats, sampleOf } from './detection';
import { EVENT_READERS } from './event-readers';
import type { ParsedEvent, ReadContext, Reader } from './reader';
import { isJsonDocument, jsonDocumentReader } from './record-readers';

const LOGS_AND_CAPTURES = [...EVENT_READERS, ...CAPTURE_READERS];

export interface FoundLog extends FileEntry {
  /** Its place among all the entries, from 0. */
  index: number;
  reader: Reader<ParsedEvent>;
}

/** A text is the heading under which the file is named as passed over. */
async function readerFor(
  name: string,
  head: Buffer,
  isNamed: boolean,
): Promise<Reader<ParsedEvent> | string> {
  const sample = await sampleOf(name, head);
  if (sample.isEmpty) return 'Empty files';
  const formats = bestFormats([...LOGS_AND_CAPTURES, ...INTEL_READERS], sample);
  if (formats.length === 0 && isNamed && isJsonDocument(sample)) return jsonDocumentReader;
  if (formats.length === 0) return 'Passed over, as in no known log format';
  if (formats.length > 1) return 'Passed over, as they could be in more than one format';
  const reader = LOGS_AND_CAPTURES.find((known) => known === formats[0]);
  return reader ?? 'Passed over, as threat intelligence, which is imported by itself';
}

/**
 * The entries that are logs or captures, each with its reader. The others are named in the report.
 * The one that was `named` as a log is taken for one if it is any JSON document.
 */
export async function* logsAmong(
  entries: AsyncIterable<FileEntry>,
  report: ReadReport,
  named?: string,
): AsyncGenerator<FoundLog> {
  let index = -1;
  for await (const entry of entries) {
    index += 1;
    let close: (() => Promise<unknown>) | undefined;
    try {
      const peeked = await peek(entry.bytes, DETECTION_BYTES);
      close = peeked.close;
      const reader = await readerFor(entry.name, peeked.head, entry.name === named);
      if (typeof reader === 'string') report.tally(reader, entry.name);
      else yield { ...entry, bytes: peeked.whole, index, reader };
    } catch (error) {
      reportUnreadable(report, entry.name, error);
    } finally {
      await close?.();
    }
  }
}

export interface LogEvents {
  name: string;
  format: string;
  /** Its own, which is complete once its events have been read. */
  report: ReadReport;
  /** Read them before asking for the next log. They end early, with a warning, at any damage. */
  events: AsyncIterable<ParsedEvent[]>;
}

export function eventsOf(
  { name, bytes, modifiedAt, reader }: Omit<FoundLog, 'index'>,
  context: ReadContext,
): LogEvents {
  const report = new ReadReport();
  async function* events(): AsyncGenerator<ParsedEvent[]> {
    try {
      yield* reader.read(bytes, { ...context, report, modifiedAt });
    } catch (error) {
      reportUnreadable(context.report, name, error);
    }
  }
  return { name, format: reader.id, report, events: events() };
}

/** Every log and capture in a file, an archive or a folder. What is passed over is named in the context's report. */
export async function* logsAt(
  path: string,
  context: ReadContext,
  except?: ReadonlySet<string>,
): AsyncGenerator<LogEvents> {
  const entries = entriesAt(path, context.report, except);
  for await (const log of logsAmong(entries, context.report, path)) {
    yield eventsOf(log, context);
  }
}
