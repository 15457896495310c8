import { ApiError, type ApiClient } from '@parapet/api-client';
import { api, pluralise } from '@parapet/core';
import { stat } from 'node:fs/promises';
import { reasonOf } from '../../cli/failure';
import type { Source } from '../../cli/import/sources';
import type { ReadingOptions } from '../../cli/import/upload';
import {
  FieldProblem,
  numberField,
  optionalField,
  textField,
  type FormSpec,
} from '../../ui/form-fields';
import type { Suggest } from '../../ui/use-completion';
import { pathOf, suggestPaths } from './paths';

/** Files that the server has looked at, and can read. */
export interface ImportOrder {
  sources: Source[];
  options: ReadingOptions;
  /** What was passed over, and why. */
  warnings: string[];
}

async function prepare(
  client: ApiClient,
  typed: string,
  options: ReadingOptions,
): Promise<ImportOrder> {
  if (!typed.trim()) throw new Error('Name a file or a folder');
  const path = pathOf(typed);
  const entry = await stat(path);
  if (!entry.isFile() && !entry.isDirectory())
    throw new Error('This is no file or folder. A pipe is read by `parapet import`');
  // The readers of folders are heavy, and few shifts import anything.
  const { sourcesAt } = await import('../../cli/import/sources');
  const { importableSources } = await import('../../cli/import/actions');
  const warnings: string[] = [];
  const warn = (sentence: string): void => void warnings.push(sentence);
  const output = { warn, note: warn, progress() {} };
  const sources = await importableSources({ client, output }, await sourcesAt(path, warn), options);
  return { sources, options, warnings };
}

const suggestFormats =
  (client: ApiClient): Suggest =>
  async (before, signal) => {
    const formats = await client.call(api.imports.formats, { signal });
    const ids = formats.map(({ id }) => id).filter((id) => id.includes(before.toLowerCase()));
    return { start: 0, options: ids.map((id) => ({ label: id, text: id })) };
  };

/** A file that cannot be read is refused here; the rest is up to `start`. */
export function importForm(client: ApiClient, start: (order: ImportOrder) => void): FormSpec {
  let isWanted = true;
  return {
    title: 'Import a file or a folder',
    endpoint: api.imports.create,
    initial: {},
    fields: () => [
      { ...textField('path', 'Path', 'on this machine'), suggest: suggestPaths },
      { ...optionalField('as', 'Format', 'empty to detect it'), suggest: suggestFormats(client) },
      optionalField('tz', 'Time zone', 'of times that name none; empty for UTC'),
      numberField('year', 'Year', 'in which the log begins, if it names none'),
    ],
    onCancel: () => (isWanted = false),
    async save(_client, { path = '', ...given }) {
      const options = Object.fromEntries(
        Object.entries(given).filter(([, value]) => value !== null),
      );
      const order = await prepare(client, path as string, options).catch((error: unknown) => {
        const isOfOption =
          error instanceof ApiError && Object.keys(error.errors).some((name) => name in options);
        throw isOfOption ? error : new FieldProblem('path', reasonOf(error));
      });
      if (!isWanted) return 'Nothing was imported';
      start(order);
      return `Importing ${pluralise(order.sources.length, 'file')}`;
    },
  };
}
