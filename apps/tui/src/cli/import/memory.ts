import { ApiError, followDump, uploadDump, type DumpFile } from '@parapet/api-client';
import {
  api,
  DUMP_IMPORT_FORMAT,
  formatBytes,
  VOLATILITY_IMPORT_FORMAT,
  type Import,
  type MemoryDump,
} from '@parapet/core';
import { freeingSpentChunks } from '@parapet/engines';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Source } from './sources';
import {
  importSource,
  percent,
  untilEnded,
  type ImportContext,
  type ReadingOptions,
} from './upload';

const READ_BYTES = 1024 * 1024;

function dumpFileOf({ path, name, size, modifiedAt }: Source): DumpFile | undefined {
  if (size === undefined || !modifiedAt) return undefined;
  const slice: DumpFile['slice'] = (start, end) =>
    freeingSpentChunks(createReadStream(path, { start, end: end - 1, highWaterMark: READ_BYTES }));
  return { name, size, lastModified: modifiedAt.getTime(), slice };
}

/** A dump is reported as any other file is, under its own id. */
function asImport(dump: MemoryDump, file: string): Import {
  const { id, organisationId, status, progress, error, createdAt, custody } = dump;
  return {
    id,
    organisationId,
    file,
    format: DUMP_IMPORT_FORMAT,
    sha256: dump.sha256 ?? '',
    size: dump.sizeBytes ?? 0,
    status: status === 'completed' ? 'done' : status === 'failed' ? 'failed' : 'cancelled',
    progress,
    records: status === 'completed' ? 1 : 0,
    duplicates: 0,
    skipped: 0,
    alerts: 0,
    warnings: [],
    assumed: [],
    error,
    createdBy: custody[0]?.by ?? '',
    createdAt,
    finishedAt: custody.at(-1)?.at ?? null,
  };
}

async function sendByTus(
  { client, output }: ImportContext,
  file: DumpFile,
  signal: AbortSignal,
): Promise<MemoryDump> {
  let hasStarted = false;
  try {
    return await uploadDump(client, file, {
      signal,
      onStarted({ progress }) {
        hasStarted = true;
        if (progress > 0)
          output.note(`${file.name}: resuming after ${formatBytes(progress * file.size)}`);
      },
      onSent: (sent) => output.progress(`Sending ${file.name}: ${percent(sent / file.size)}`),
    });
  } catch (error) {
    const isGone = error instanceof ApiError && [404, 410].includes(error.status);
    if (hasStarted && !isGone) output.warn(`${file.name}: import it again to resume its upload`);
    throw error;
  }
}

async function awaitAnalysis(
  context: ImportContext,
  id: string,
  source: Source,
  interrupt: AbortSignal,
): Promise<Import> {
  const { client, output } = context;
  const dump = await untilEnded(context, source, interrupt, {
    cancel: () => client.call(api.memoryDumps.cancel, { params: { id } }),
    follow: () =>
      followDump(client, id, ({ progress }) =>
        output.progress(`Analysing ${source.name}: ${percent(progress)}`),
      ),
  });
  const ended = asImport(dump, source.path);
  if (ended.status !== 'done' || !dump.analysisId) return ended;
  const { alertId, steps } = await client.call(api.memoryAnalyses.get, {
    params: { id: dump.analysisId },
  });
  const warnings = steps
    .filter(({ outcome }) => outcome !== 'finished')
    .map(({ name, detail }) => `${name} did not finish${detail ? `. ${detail}` : ''}`);
  return { ...ended, alerts: alertId ? 1 : 0, warnings };
}

/** A file goes by tus, and so can be resumed. A pipe cannot, and goes as any import. */
export async function importDump(
  context: ImportContext,
  source: Source,
  options: ReadingOptions,
  interrupt: AbortSignal,
): Promise<Import> {
  const file = dumpFileOf(source);
  if (file) {
    const { id } = await sendByTus(context, file, interrupt);
    return awaitAnalysis(context, id, source, interrupt);
  }
  const brought = await importSource(context, source, options, interrupt);
  return brought.status === 'done'
    ? awaitAnalysis(context, brought.id, source, interrupt)
    : brought;
}

/** For Volatility's output that came in one command with its dump. */
export async function attachToDump(
  { client }: ImportContext,
  source: Source,
  dump: Import,
  signal: AbortSignal,
): Promise<Import> {
  const file = await buffer(source.bytes());
  const { records, skipped, alerts, warnings } = await client.call(api.memoryDumps.attach, {
    params: { id: dump.id },
    query: { name: source.name },
    file,
    signal,
  });
  const stored = { sha256: createHash('sha256').update(file).digest('hex'), size: file.length };
  const outcome = { records, skipped, alerts, warnings };
  const described = { file: source.path, format: VOLATILITY_IMPORT_FORMAT };
  return { ...dump, ...described, ...stored, ...outcome, status: 'done', error: null };
}
