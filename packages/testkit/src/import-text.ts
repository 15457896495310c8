import { followImport, type ApiClient } from '@parapet/api-client';
import { api, type Import, type UploadOptions } from '@parapet/core';

/** Uploads a file and waits until its import has ended. */
export async function importText(
  client: ApiClient,
  name: string,
  text: string | Uint8Array,
  options: Pick<UploadOptions, 'as'> = {},
): Promise<Import> {
  const file = Buffer.from(text);
  return followImport(
    client,
    await client.call(api.imports.create, { query: { name, ...options }, file }),
  );
}
