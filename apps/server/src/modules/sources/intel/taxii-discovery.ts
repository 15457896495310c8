import { Injectable } from '@nestjs/common';
import { SECOND, type TaxiiCollection, type TaxiiDiscovery } from '@parapet/core';
import { DamagedFile } from '@parapet/engines';
import { z } from 'zod';
import { Refusal } from '../../../platform/http/refusal';
import { OutboundFailure } from '../../../platform/outbound/failure';
import { under, type Fetcher } from '../fetcher';
import { Fetchers } from '../fetchers';
import { SourceFailure } from '../source-failure';
import { AS_TAXII } from './taxii';

const TIME_LIMIT = 25 * SECOND;
const MAX_ROOTS = 20;

const collectionSchema = z.object({
  id: z.string(),
  title: z.string(),
  can_read: z.boolean().optional(),
});
// A discovery document, an API root, a list of collections or one collection.
const resourceSchema = collectionSchema.partial().extend({
  api_roots: z.array(z.string()).optional(),
  collections: z.array(collectionSchema).optional(),
  versions: z.array(z.string()).optional(),
});

async function read(fetcher: Fetcher, url: string): Promise<z.output<typeof resourceSchema>> {
  return fetcher.json(await fetcher.file(url, AS_TAXII), resourceSchema, 'from a TAXII 2.1 server');
}

async function collectionsAt(fetcher: Fetcher, url: string): Promise<TaxiiCollection[]> {
  const { collections = [] } = await read(fetcher, url);
  return collections
    .filter(({ can_read: canRead }) => canRead !== false)
    .map(({ id, title }) => ({ title, url: under(url, `${encodeURIComponent(id)}/`) }));
}

async function discover(fetcher: Fetcher, given: string): Promise<TaxiiCollection[]> {
  const url = under(given, new URL(given).pathname === '/' ? 'taxii2/' : '');
  const { id, title, versions, api_roots: roots } = await read(fetcher, url);
  if (id && title) return [{ title, url }];
  if (!roots) return collectionsAt(fetcher, versions ? under(url, 'collections/') : url);

  const found: TaxiiCollection[] = [];
  const failures: unknown[] = [];
  for (const root of roots.filter((one) => URL.canParse(one, url)).slice(0, MAX_ROOTS)) {
    // An account often may read only some of a server's roots.
    await collectionsAt(fetcher, under(new URL(root, url).href, 'collections/')).then(
      (collections) => found.push(...collections),
      (error: unknown) => failures.push(error),
    );
  }
  if (found.length === 0 && failures.length > 0) throw failures[0];
  return found;
}

@Injectable()
export class TaxiiDiscoverer {
  constructor(private readonly fetchers: Fetchers) {}

  async discover(
    organisationId: string,
    { url, username = null, key = null }: TaxiiDiscovery,
  ): Promise<TaxiiCollection[]> {
    const signal = AbortSignal.timeout(TIME_LIMIT);
    const access = { url, username, key, timeoutMs: TIME_LIMIT };
    try {
      return await this.fetchers.lend(organisationId, access, signal, (fetcher) =>
        discover(fetcher, url),
      );
    } catch (error) {
      if (signal.aborted)
        throw new Refusal(502, 'source_failed', 'The server took too long to answer');
      if (
        error instanceof SourceFailure ||
        error instanceof OutboundFailure ||
        error instanceof DamagedFile
      )
        throw new Refusal(502, 'source_failed', error.message);
      throw error;
    }
  }
}
