import type { ApiClient } from '@parapet/api-client';
import { messageOf, pluralise, type Import } from '@parapet/core';
import type { ImportOrder } from './import-form';

export interface ImportOutcome {
  sentence: string;
  hasFailed: boolean;
  /** Problems and warnings, which the user should read. */
  remarks: string[];
}

function doneSentence(imports: readonly Import[]): string {
  const sum = (key: 'records' | 'skipped' | 'duplicates' | 'alerts'): number =>
    imports.reduce((total, entry) => total + entry[key], 0);
  const figures = [
    pluralise(sum('records'), 'record'),
    sum('skipped') > 0 && `${pluralise(sum('skipped'), 'record')} skipped`,
    sum('duplicates') > 0 && `${pluralise(sum('duplicates'), 'record')} already stored`,
    pluralise(sum('alerts'), 'alert'),
  ];
  return `Imported ${pluralise(imports.length, 'file')}: ${figures.filter(Boolean).join(', ')}`;
}

/** Brings the files in as `parapet import` does, and tells how it went. It never rejects. */
export async function runImport(
  client: ApiClient,
  { sources, options, warnings }: ImportOrder,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (text: string) => void },
): Promise<ImportOutcome> {
  const remarks = [...warnings];
  const warn = (sentence: string): void => void remarks.push(sentence);
  const context = { client, output: { warn, note: onProgress, progress: onProgress } };
  let done: Import[] = [];
  const report = (imports: readonly Import[]): void => {
    done = imports.filter(({ status }) => status === 'done');
    for (const { file, warnings: own } of imports) for (const one of own) warn(`${file}: ${one}`);
  };
  try {
    const { importInTurn } = await import('../../cli/import/actions');
    await importInTurn(context, sources, options, { interrupt: signal, report });
    return { sentence: doneSentence(done), hasFailed: false, remarks };
  } catch (error) {
    if (signal.aborted) return { sentence: messageOf(error), hasFailed: false, remarks };
    const sentence = `Import failed: ${done.length} of ${pluralise(sources.length, 'file')} imported`;
    return { sentence, hasFailed: true, remarks: [...messageOf(error).split('\n'), ...remarks] };
  }
}
