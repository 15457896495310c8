import { withheldSentence } from '@parapet/api-client';
import { api, pluralise, type ExportFormat, type Tlp } from '@parapet/core';
import { writeWholeFile, type Write } from '@parapet/server/whole-file';
import type { Context } from '../context';
import { destinationOf, toStandardOutput } from '../destination';
import { CommandError } from '../exit';

interface ExportFlags {
  file?: string;
  format: ExportFormat;
  audience: Tlp;
  query?: string;
  sighted?: boolean;
  all?: boolean;
}

export async function exportIndicators(context: Context, flags: ExportFlags): Promise<void> {
  const { client, output, options } = context;
  const { file = '-', format, audience } = flags;
  if (file === '-' && options.json && format === 'csv')
    throw new CommandError('With --json, name a file for the CSV');
  const path = file === '-' ? null : await destinationOf(context, file);
  const query = {
    q: flags.query,
    audience,
    sighted: flags.sighted ? 'true' : undefined,
    all: flags.all ? 'true' : undefined,
  } as const;
  const counted = await client.call(api.indicatorExports.count, { query });

  async function fill(write: Write): Promise<void> {
    const chunks = client.download(api.indicatorExports.download, { query: { ...query, format } });
    for await (const chunk of chunks) await write(chunk);
  }
  await (path ? writeWholeFile(path, fill) : fill(toStandardOutput));
  output.done(`Exported ${pluralise(counted.exported, 'indicator')}${path ? ` to ${file}` : ''}`);
  if (counted.withheld > 0) output.warn(withheldSentence(counted, audience));
  if (path) output.result({ file, ...counted });
}
