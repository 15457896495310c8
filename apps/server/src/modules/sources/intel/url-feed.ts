import { bestFormats, INTEL_READERS, type Sample } from '@parapet/engines';
import type { IntelFile } from '../../indicators/intake/read-intel.task';
import { under, type Version } from '../fetcher';
import { SourceFailure } from '../source-failure';
import type { IntelRun } from './intel-run';

interface Cursor {
  versions: Record<string, Version>;
  /** Once detected it is kept, or an error message with an address in it could pass for a report. */
  format?: string;
  expiresAt?: string;
}

function detect(sample: Sample): string {
  const formats = bestFormats(INTEL_READERS, sample).map(({ id }) => id);
  if (formats[0] && formats.length === 1) return formats[0];
  throw new SourceFailure(
    formats.length === 0
      ? 'The reply is in no known format of intelligence'
      : `The reply could be ${formats.join(' or ')}. Choose its format`,
  );
}

/** One file at a URL, or a preset's few. */
export async function fetchUrl(run: IntelRun<Cursor>): Promise<void> {
  const { source, preset, cursor, fetcher, expiresAt } = run;
  // What is still listed must have its expiry renewed, even though the list is unchanged.
  const versions = cursor?.expiresAt === expiresAt ? { ...cursor?.versions } : {};
  let format = source.format ?? cursor?.format;
  const files: IntelFile[] = [];
  for (const path of preset?.paths ?? ['']) {
    const url = path ? under(source.url, path) : source.url;
    const file = await fetcher.changedFile(url, versions[path], { post: preset?.post });
    if (!file) continue;
    if (file.sample.isEmpty) throw new SourceFailure('The reply is empty, so nothing was changed');
    format ??= detect(file.sample);
    versions[path] = file.version;
    files.push({ path: file.path, format });
  }
  if (files.length === 0) return;
  await run.load(
    files,
    { versions, format, expiresAt },
    {
      replaces: !preset?.accumulates,
      empty: preset?.mayBeEmpty ? 'unless-unreadable' : 'fails',
    },
  );
}
