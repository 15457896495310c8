import { readFile, stat, writeFile } from 'node:fs/promises';
import { ApiError, changesSomething, formatChange, summariseSiteFile } from '@parapet/api-client';
import {
  api,
  formatBytes,
  pluralise,
  SITE_FILE_TITLES,
  type SiteFileItem,
  type SiteFileReport,
} from '@parapet/core';
import { DamagedFile, siteFileText, supplySecrets } from '@parapet/engines';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { sourcesAt, type Source } from '../import/sources';

interface FileInput {
  file: string;
  dryRun?: boolean;
  prune?: boolean;
}

const SIGNS = { added: '+', updated: '~', removed: '-', skipped: '!', unchanged: ' ' };

const planOf = (items: SiteFileItem[]): string[] =>
  items
    .filter(changesSomething)
    .flatMap(({ action, kind, name, changes, pushUrl }) => [
      `${SIGNS[action]} ${name}${kind === 'website' ? '' : ` (${kind})`}`,
      ...changes.map((change) => `    ${formatChange(change)}`),
      ...(pushUrl ? [`    its job calls ${pushUrl} (shown only this once)`] : []),
    ]);

function show({ output }: Context, report: SiteFileReport, json: unknown = report): void {
  output.result(json, ...planOf(report.items));
  for (const warning of report.warnings) output.warn(warning);
  const summary = `${SITE_FILE_TITLES[report.format]}: ${summariseSiteFile(report)}`;
  if (report.dryRun) output.note(`${summary}. This was a dry run: nothing changed`);
  else output.done(summary);
}

/** Blames the file, by its name, for what is wrong in it. */
async function withFile(path: string, work: (source: Source) => Promise<void>): Promise<void> {
  if (path !== '-' && (await stat(path)).isDirectory())
    throw new CommandError(`${path} is a folder. Name a file in it, such as kuma.db`);
  const [source] = (await sourcesAt(path)) as [Source];
  try {
    await work(source);
  } catch (error) {
    const isApi = error instanceof ApiError;
    const isDamaged = error instanceof DamagedFile || (isApi && error.code === 'damaged_file');
    const problems = isDamaged ? [error.message] : isApi && error.errors.file;
    throw problems
      ? new CommandError(
          problems.map((problem) => `${source.path === '-' ? source.name : path}: ${problem}`),
        )
      : error;
  } finally {
    source.close?.();
  }
}

/** SQLite keeps the latest changes in a second file, which is sent first. */
async function sendSites(
  { client, output }: Context,
  source: Source,
  dryRun?: boolean,
): Promise<SiteFileReport> {
  const walPath = `${source.path}-wal`;
  const wal = (await stat(walPath).catch(() => null))?.isFile()
    ? await readFile(walPath)
    : undefined;
  async function* file(): AsyncIterable<Uint8Array> {
    if (wal?.length) yield wal;
    yield* source.bytes();
  }
  return client.call(api.siteFiles.import, {
    query: { dryRun, walBytes: wal?.length },
    file: file(),
    onSent: (sent) => output.progress(`Sending ${source.name}: ${formatBytes(sent)}`),
  });
}

export function importSites(context: Context, { file, dryRun }: FileInput): Promise<void> {
  return withFile(file, async (source) => show(context, await sendSites(context, source, dryRun)));
}

/** For `parapet import`, whose answer has one shape for every kind of file. */
export async function importAsFile(context: Context, source: Source): Promise<void> {
  const report = await sendSites(context, source);
  const { format, added, updated, skipped, warnings } = report;
  show(context, report, [
    { file: source.path, format, records: added + updated, skipped, alerts: 0, warnings },
  ]);
}

export function applySites(
  context: Context,
  { file: path, dryRun, prune }: FileInput,
): Promise<void> {
  const { client, output, options } = context;
  return withFile(path, async (source) => {
    const { text, used } = supplySecrets(await siteFileText(source.bytes()), process.env);
    if (used.length > 0) output.note(`Read from the environment: ${used.join(', ')}`);
    const apply = (query: { dryRun?: boolean; maxRemovals?: number }): Promise<SiteFileReport> =>
      client.call(api.siteFiles.apply, { query: { ...query, prune }, file: Buffer.from(text) });
    if (!prune || dryRun || options.yes) return show(context, await apply({ dryRun }));

    const doomed = (await apply({ dryRun: true })).items.filter(
      ({ action }) => action === 'removed',
    );
    for (const line of planOf(doomed)) output.note(line);
    if (doomed.length > 0)
      await context.confirm(
        `Delete ${pluralise(doomed.length, 'entry', 'entries')} that the file does not list, with all history?`,
      );
    show(context, await apply({ maxRemovals: doomed.length }));
  });
}

export async function exportSites(
  { client, output, options }: Context,
  { file = '-' }: { file?: string },
): Promise<void> {
  const { yaml, ...counts } = await client.call(api.siteFiles.export);
  if (file !== '-') {
    await writeFile(file, yaml);
    output.done(`Wrote ${pluralise(counts.websites, 'website')} to ${file}`);
    output.result({ file, ...counts });
  } else if (options.json) output.result({ yaml, ...counts });
  else if (process.stdout.isTTY) output.body(yaml, false);
  // A pipe gets the text untouched, or it would not apply as it was.
  else process.stdout.write(yaml);
}
