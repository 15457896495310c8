import { api, importHasEnded, type Import } from '@parapet/core';
import type { ApiClient } from './client';

const FIRST_POLL_MS = 20;
const SLOWEST_POLL_MS = 200;

/** Follows an import until its detection has run, it fails or it is cancelled. */
export async function followImport(
  client: ApiClient,
  started: Import,
  onProgress?: (state: Import) => void,
): Promise<Import> {
  let state = started;
  for (
    let wait = FIRST_POLL_MS;
    !importHasEnded(state);
    wait = Math.min(wait * 2, SLOWEST_POLL_MS)
  ) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    state = await client.call(api.imports.get, { params: { id: state.id } });
    onProgress?.(state);
  }
  return state;
}
