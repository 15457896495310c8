import { cancelImport, code, importsView, text } from '@parapet/api-client';
import { api, importHasEnded } from '@parapet/core';
import type { Context } from '../context';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

type Chosen = { id: string };

export const listImports = listing(importsView);

export async function showImport({ client, output }: Context, params: Chosen): Promise<ExitStatus> {
  const entry = await client.call(api.imports.get, { params });
  const facts = importsView.columns
    .filter(({ priority }) => priority !== 'main')
    .map((column) => [column.title, column.cell(entry)] as const);
  output.details(entry, {
    title: entry.file,
    summary: entry.error ?? undefined,
    fields: { ...Object.fromEntries(facts), ID: code(entry.id) },
    sections: [{ title: 'Warnings', rows: entry.warnings.map((warning) => [text(warning)]) }],
  });
  return entry.status === 'failed' ? EXIT.failed : EXIT.done;
}

export async function cancel(context: Context, params: Chosen): Promise<void> {
  const { client, output } = context;
  const entry = await client.call(api.imports.get, { params });
  if (importHasEnded(entry)) throw new CommandError(`The import of ${entry.file} has ended`);
  output.done(await cancelImport.run(client, entry));
  output.result(await client.call(api.imports.get, { params }));
}

export async function listFormats({ client, output }: Context): Promise<void> {
  output.table(
    [
      { title: 'Format', cell: ({ id }) => code(id) },
      { title: 'Holds', cell: ({ holds }) => text(holds) },
      { title: 'Description', cell: ({ title }) => text(title), priority: 'main' },
    ],
    await client.call(api.imports.formats),
  );
}
