import { z } from 'zod';
import { under } from '../fetcher';
import { SourceFailure } from '../source-failure';
import type { IntelRun } from './intel-run';

export const AS_TAXII = { accept: 'application/taxii+json;version=2.1', maxBytes: 20_000_000 };
const OBJECTS_A_PAGE = 1000;
// Each load is matched against every stored event, so pages are loaded together.
const CHARACTERS_A_LOAD = 20_000_000;

// An empty result is `{}`, so only the keys of an error or a listing tell that it is something else.
const envelopeSchema = z.object({
  more: z.boolean().nullish(),
  next: z.union([z.string(), z.number().transform(String)]).nullish(),
  objects: z.array(z.unknown()).nullish(),
  title: z.never().optional(),
  error: z.never().optional(),
  collections: z.never().optional(),
});

interface Cursor {
  /** As the server wrote it, since a `Date` would drop its microseconds. */
  addedAfter?: string;
}

interface Page extends Cursor {
  objects: unknown[];
}

/** Each page says from where a later fetch could go on without missing anything. */
async function* pagesOf({ source, fetcher, cursor }: IntelRun<Cursor>): AsyncGenerator<Page> {
  const objectsUrl = under(source.url.replace(/\/objects\/?(?=\?|$)/, ''), 'objects/');
  let [asked, safe, latest] = [cursor?.addedAfter, cursor?.addedAfter, cursor?.addedAfter];
  let [next, previous] = ['', ''];
  for (;;) {
    const query = new URLSearchParams({
      limit: String(OBJECTS_A_PAGE),
      ...(asked && { added_after: asked }),
      ...(next && { next }),
    });
    const file = await fetcher.file(
      `${objectsUrl}${objectsUrl.includes('?') ? '&' : '?'}${query}`,
      AS_TAXII,
    );
    const envelope = await fetcher.json(
      file,
      envelopeSchema,
      'the objects of a TAXII 2.1 collection',
    );
    const last = file.headers['x-taxii-date-added-last']?.[0] || latest;
    next = envelope.next ?? '';
    // Objects that were added at one time may be split between two pages.
    if (last !== latest) safe = latest;
    latest = last;
    if (!envelope.more || !next) safe = last;
    yield { objects: envelope.objects ?? [], addedAfter: safe };

    if (!envelope.more) return;
    if (file.sha256 === previous || (!next && last === asked))
      throw new SourceFailure('The server says that there is more, but its pages do not advance');
    previous = file.sha256;
    if (!next) asked = last;
  }
}

/** Fetches what was added to a collection since the last time. */
export async function fetchTaxii(run: IntelRun<Cursor>): Promise<void> {
  const gathered: string[] = [];
  let [size, addedAfter] = [0, run.cursor?.addedAfter];

  async function loadGathered(): Promise<void> {
    if (gathered.length === 0) return;
    size = 0;
    const path = await run.fetcher.save(
      `{"type":"bundle","objects":[${gathered.splice(0).join(',')}]}`,
    );
    await run.load([{ path, format: 'stix' }], { addedAfter }, { empty: 'passes' });
  }

  try {
    for await (const page of pagesOf(run)) {
      for (const object of page.objects.map((one) => JSON.stringify(one))) {
        gathered.push(object);
        size += object.length;
      }
      addedAfter = page.addedAfter;
      if (size >= CHARACTERS_A_LOAD) await loadGathered();
    }
  } finally {
    // Also after a failure, or a server that allows a few pages at a time would never be finished.
    if (!run.signal.aborted) await loadGathered();
  }
}
