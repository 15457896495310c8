import { createHash } from 'node:crypto';
import { formatCount, type FileReport, type YaraMatch } from '@parapet/core';
import { reasonOfMatch } from '../yara/rule';
import type { SampleFile } from './analyser';
import { entropyOf } from './entropy';
import { fileTree, type OpenedFile, type OpeningOptions } from './file-tree';
import { FoundValues, type ListedBy } from './found-values';
import { SAMPLE_LIMITS } from './limits';
import { imphashOf } from './programs/imphash';

export interface SampleOptions extends OpeningOptions {
  /** Without it there is no YARA step. */
  yara?: { scan(bytes: Buffer, name: string): YaraMatch[] | Promise<YaraMatch[]> };
  /** Fills in `listedBy`. A listed value is kept past the limit, and even if it looks like noise. */
  listedBy?: ListedBy;
  /** As each file is done, so that a caller who stops the work keeps those. */
  onReport?(report: FileReport): void;
}

async function reportOf(opened: OpenedFile, options: SampleOptions): Promise<FileReport> {
  const { file, notebook, ...place } = opened;
  const { name, bytes } = file;
  const { yara, listedBy, limits } = options;
  const limit = limits?.values ?? SAMPLE_LIMITS.values;
  const values = new FoundValues(limit, listedBy);
  await notebook.step('Indicators', (notes) => {
    values.searchBytes(bytes);
    for (const text of notebook.texts) values.searchText(text);
    if (values.overflowed && !listedBy)
      notes.stoppedShort('partial', `It holds more than ${formatCount(limit)} indicators`);
  });

  let matches: YaraMatch[] = [];
  if (yara) {
    await notebook.step('YARA', async (notes) => {
      matches = await yara.scan(bytes, name);
      for (const match of matches) notes.reason(reasonOfMatch(match));
    });
  }

  const hash = (algorithm: string): string => createHash(algorithm).update(bytes).digest('hex');
  const { details, reasons, steps } = notebook;
  return {
    ...place,
    name,
    size: bytes.length,
    md5: hash('md5'),
    sha1: hash('sha1'),
    sha256: hash('sha256'),
    imphash: place.type === 'pe' ? imphashOf(bytes) : null,
    entropy: entropyOf(bytes),
    details,
    values: values.all,
    matches,
    reasons,
    steps,
  };
}

/**
 * A report of the sample and of each file in it, every parent before its children. Nothing is run or
 * written. It has no limit of time, so it belongs in a process that can be stopped.
 */
export async function analyseSample(
  sample: SampleFile,
  options: SampleOptions = {},
): Promise<FileReport[]> {
  const reports: FileReport[] = [];
  for await (const opened of fileTree(sample, options)) {
    const report = await reportOf(opened, options);
    reports.push(report);
    options.onReport?.(report);
  }
  return reports;
}
