import { ApiError, importsView } from '@parapet/api-client';
import {
  api,
  DUMP_IMPORT_FORMAT,
  pluralise,
  VOLATILITY_IMPORT_FORMAT,
  type Import,
} from '@parapet/core';
import type { Context } from '../context';
import { CommandError, EXIT } from '../exit';
import { reasonOf, statusOf } from '../failure';
import { attachToDump, importDump } from './memory';
import { recordIfCapture } from './piped-capture';
import { sourcesAt, type Source } from './sources';
import { importSource, type ImportContext, type ReadingOptions } from './upload';

interface ImportInput extends ReadingOptions {
  files: string[];
}

const COLUMNS = importsView.columns.filter(({ priority }) => priority !== 'low');

// Among rotated logs one is often empty, and a MISP feed's folder has an index.
const PASSED_OVER = new Map([
  ['empty_file', 'is empty'],
  ['feed_index', 'is the index of a MISP feed'],
]);

// A folder such as /var/log holds other things too.
const PASSED_OVER_IN_A_FOLDER = new Map([
  ...PASSED_OVER,
  ['unknown_format', 'is in no known format'],
  ['ambiguous_format', 'could be in more than one format'],
  ['damaged_file', 'is damaged'],
  ['site_file', 'holds websites to monitor'],
]);

const isDump = ({ format }: { format?: string }): boolean => format === DUMP_IMPORT_FORMAT;
const isOfVolatility = ({ format }: Source): boolean => format === VOLATILITY_IMPORT_FORMAT;

const holdsMonitors = (error: unknown): boolean =>
  error instanceof ApiError && error.code === 'site_file';

function blameFile({ path, name }: Source, error: unknown): string {
  const isAboutOptions =
    error instanceof ApiError && (error.errors.as ?? error.errors.tz ?? error.errors.year);
  if (isAboutOptions || statusOf(error) !== EXIT.usage) throw error;
  const reason = reasonOf(error);
  return reason.startsWith(name) ? path + reason.slice(name.length) : `${path}: ${reason}`;
}

/** Looks at every file before any is imported, so that one bad file changes nothing. */
export async function importableSources(
  { client, output }: ImportContext,
  sources: readonly Source[],
  options: ReadingOptions,
): Promise<Source[]> {
  const importable: Source[] = [];
  const problems: string[] = [];
  for (const source of sources) {
    output.progress(`Looking at ${source.name}`);
    try {
      const query = { ...options, name: source.name };
      const { id } = await client.call(api.imports.detect, { query, file: await source.head() });
      importable.push({ ...source, format: id });
    } catch (error) {
      if (holdsMonitors(error) && sources.length === 1) throw error;
      const reasons = source.isFound ? PASSED_OVER_IN_A_FOLDER : PASSED_OVER;
      const harmless = error instanceof ApiError && reasons.get(error.code);
      if (harmless && sources.length > 1)
        output.warn(`${source.path} ${harmless}, and was passed over`);
      else problems.push(blameFile(source, error));
    }
  }
  if (problems.length === 0 && importable.length > 0) return importable;
  throw new CommandError(sources.length > 1 ? [...problems, 'Nothing was imported'] : problems);
}

function printImports({ output }: Context, imports: readonly Import[]): void {
  if (imports.length === 0) return;
  output.table(COLUMNS, imports);
  for (const { file, warnings, duplicates } of imports) {
    for (const warning of warnings) output.warn(`${file}: ${warning}`);
    if (duplicates > 0) output.note(`${file}: ${pluralise(duplicates, 'record')} already stored`);
  }
  if (imports.some(({ alerts }) => alerts > 0)) output.note('See the alerts: parapet alert list');
}

/** `report` is told what has come in, however it ends. */
export async function importInTurn(
  context: ImportContext,
  sources: readonly Source[],
  options: ReadingOptions,
  { interrupt, report }: { interrupt: AbortSignal; report: (imports: readonly Import[]) => void },
): Promise<void> {
  const imports: Import[] = [];
  const problems: string[] = [];
  // Volatility's output that comes with one dump is of that dump, which therefore goes first.
  const dumps = sources.filter(isDump);
  const outputs = dumps.length > 0 ? sources.filter(isOfVolatility) : [];
  function bring(source: Source): Promise<Import> {
    if (isDump(source)) return importDump(context, source, options, interrupt);
    const dump = dumps.length === 1 && outputs.includes(source) && imports.find(isDump);
    return dump
      ? attachToDump(context, source, dump, interrupt)
      : importSource(context, source, options, interrupt);
  }
  try {
    for (const source of [...sources.filter((one) => !outputs.includes(one)), ...outputs]) {
      if (interrupt.aborted) break;
      try {
        const ended = await bring(source);
        imports.push(ended);
        if (ended.status === 'done') source.onImported?.();
        else problems.push(blameFile(source, refusalOf(ended)));
      } catch (error) {
        if (!interrupt.aborted) problems.push(blameFile(source, error));
      }
    }
  } finally {
    report(imports);
  }
  if (interrupt.aborted) {
    const kept = imports.filter(({ status }) => status === 'done').length;
    const outcome = `Cancelled: ${kept} of ${pluralise(sources.length, 'file')} imported`;
    throw new CommandError(outcome, EXIT.interrupted);
  }
  if (problems.length > 0) throw new CommandError(problems);
}

const refusalOf = ({ error, status }: Import): CommandError => new CommandError(error ?? status);

export async function importFiles(context: Context, input: ImportInput): Promise<void> {
  const { files, ...options } = input;
  const sources: Source[] = [];
  try {
    for (const path of new Set(files))
      sources.push(...(await sourcesAt(path, (sentence) => context.output.warn(sentence))));
    for (const [index, source] of sources.entries())
      if (source.isPipe) sources[index] = await recordIfCapture(context, source);
    const importable = await importableSources(context, sources, options);
    const stop = new AbortController();
    // Only once: a second Ctrl-C ends the process without waiting for the server.
    process.once('SIGINT', () => stop.abort());
    await importInTurn(context, importable, options, {
      interrupt: stop.signal,
      report: (imports) => printImports(context, imports),
    });
  } catch (error) {
    if (!holdsMonitors(error) || !sources[0]) throw error;
    await (await import('../site/files')).importAsFile(context, sources[0]);
  } finally {
    for (const source of sources) source.close?.();
  }
}
