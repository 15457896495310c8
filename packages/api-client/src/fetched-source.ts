import { api, type Source } from '@parapet/core';
import type { ApiClient } from './client';

/** The source as it stands once the fetch that is due, or under way, has ended. */
export async function fetchedSource(
  client: ApiClient,
  { id }: Pick<Source, 'id'>,
): Promise<Source> {
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 1000)) {
    const source = await client.call(api.sources.get, { params: { id } });
    if (source.status !== 'fetching') return source;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
