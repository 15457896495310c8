import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { formatCount, pluralise } from '@parapet/core';
import {
  CAPTURE_READERS,
  eventsOf,
  excerpt,
  logsAmong,
  ReadReport,
  reportUnreadable,
  walkArchive,
  type FoundLog,
  type ParsedEvent,
} from '@parapet/engines';
import { startInspections, type InspectionPlan } from '../../platform/event-store/inspection';
import { stageEvents } from '../../platform/event-store/stage-events';
import { defineTask } from '../../platform/workers/task';
import { contextOf, readerOf, type LogFile, type StoredFile } from './log-file';
import { openingOf, type LogTotal, type StagedLogs, type Staging } from './log-tasks';
import type { CapturePlaces } from './packed-captures';

const MAX_WARNINGS = 100;
const MAX_NAMES = 3;

/** A log, with what tells it from others. */
export interface SurveyedLog {
  log: LogFile;
  /** A hash of its format and first record. */
  opening: string;
  /** The SHA-256 of its bytes. */
  digest: string;
}

function atMost(warnings: string[]): string[] {
  const more = warnings.length - MAX_WARNINGS;
  if (more <= 0) return warnings;
  return [
    ...warnings.slice(0, MAX_WARNINGS),
    `${pluralise(more, 'more warning is', 'more warnings are')} not shown.`,
  ];
}

/** Reads to the end, so that damage shows before any of the log's events is staged. */
async function survey({ bytes, reader, index }: FoundLog, file: StoredFile): Promise<SurveyedLog> {
  const hash = createHash('sha256');
  const chunks = bytes[Symbol.asyncIterator]();
  async function next(): Promise<IteratorResult<Uint8Array>> {
    const result = await chunks.next();
    if (!result.done) hash.update(result.value);
    return result;
  }
  const log = { ...file, format: reader.id, entry: index };
  const opening = await openingOf(log, { [Symbol.asyncIterator]: () => ({ next }) });
  while (!(await next()).done);
  return { log, opening, digest: hash.digest('hex') };
}

export const surveyArchive = defineTask('survey-archive', async (file: StoredFile) => {
  const report = new ReadReport();
  const logs: SurveyedLog[] = [];
  const captures: CapturePlaces = new Map();
  const entries = walkArchive(file.path, report, { scratch: file.scratch });
  for await (const found of logsAmong(entries, report)) {
    try {
      if (CAPTURE_READERS.some((reader) => reader === found.reader)) {
        // To its end, so that an archive past the limits is refused before anything is stored.
        await finished(Readable.from(found.bytes).resume());
        captures.set(found.index, found.reader.id);
      } else {
        logs.push(await survey(found, file));
      }
    } catch (error) {
      reportUnreadable(report, found.name, error);
    }
  }
  return { logs, captures, warnings: atMost(report.warnings()) };
});

/** A hundred rotated logs that all lack a zone make one warning. */
function byFile(namesBySentence: Map<string, string[]>): string[] {
  return Array.from(namesBySentence, ([sentence, names]) => {
    const others =
      names.length > MAX_NAMES ? ` and ${formatCount(names.length - MAX_NAMES)} more` : '';
    return `${names.slice(0, MAX_NAMES).map(excerpt).join(', ')}${others}: ${sentence}`;
  });
}

export const stageArchive = defineTask<
  {
    file: StoredFile;
    logs: { log: LogFile; known: number }[];
    folder: string;
    plan: InspectionPlan;
  },
  StagedLogs,
  Staging
>('stage-archive', async ({ file, logs, folder, plan }, update) => {
  const wanted = new Map(logs.map((one) => [one.log.entry, one]));
  const damage = new ReadReport();
  const remarks = new Map<string, string[]>();
  const totals: LogTotal[] = [];
  let skipped = 0;

  async function* newEvents(): AsyncGenerator<ParsedEvent[]> {
    let index = 0;
    for await (const entry of walkArchive(file.path, new ReadReport(), { scratch: file.scratch })) {
      const { log, known = 0 } = wanted.get(index++) ?? {};
      if (!log) continue;
      const found = { ...entry, reader: readerOf(log.format) };
      const { events, report } = eventsOf(found, contextOf(log, damage));
      let total = 0;
      for await (const block of events) {
        yield block.slice(Math.max(known - total, 0));
        total += block.length;
      }
      totals.push({ total, assumed: report.assumed });
      skipped += report.skipped;
      for (const sentence of report.warnings()) {
        if (!remarks.get(sentence)?.push(entry.name)) remarks.set(sentence, [entry.name]);
      }
    }
  }

  const inspector = await startInspections(plan);
  const handOver = (rows: string): Promise<void> =>
    update({ rows, share: totals.length / logs.length });
  await stageEvents(newEvents(), folder, handOver, { inspector });
  const warnings = atMost([...damage.warnings(), ...byFile(remarks)]);
  return { totals, skipped, warnings, inspected: inspector.finish() };
});
