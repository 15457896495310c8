import { Readable } from 'node:stream';
import { Controller } from '@nestjs/common';
import { api, type ExportCount, type Organisation } from '@parapet/core';
import { INDICATOR_WRITERS, type Disclosed } from '@parapet/engines';
import { Organisations } from '../../platform/access/organisations';
import { Audit } from '../../platform/audit/audit';
import type { Scope } from '../../platform/database/scope';
import { attach } from '../../platform/http/attachment';
import { Refusal } from '../../platform/http/refusal';
import { Input, Route, type Call } from '../../platform/http/route';
import { Clock } from '../../platform/time/clock';
import { Disclosure, type DisclosedPage } from '../indicators/disclosure';

const { download, count } = api.indicatorExports;

async function* itemsOf(pages: AsyncIterable<DisclosedPage>): AsyncGenerator<Disclosed[]> {
  for await (const { items } of pages) if (items.length > 0) yield items;
}

@Controller()
export class ExportsController {
  constructor(
    private readonly disclosure: Disclosure,
    private readonly organisations: Organisations,
    private readonly audit: Audit,
    private readonly clock: Clock,
  ) {}

  @Route(count)
  async count(@Input() { scope, query }: Call<typeof count>): Promise<ExportCount> {
    await this.publisherOf(scope);
    return this.disclosure.count(scope, query);
  }

  @Route(download)
  async download(@Input() { scope, query, reply }: Call<typeof download>): Promise<Readable> {
    const { format, org: _, ...selection } = query;
    const publisher = await this.publisherOf(scope);
    const counted = await this.disclosure.count(scope, selection);
    await this.audit.recordExport(scope, download.path, { format, ...selection, ...counted });

    const writer = INDICATOR_WRITERS[format];
    const now = this.clock.iso();
    const name = `indicators-${now.slice(0, 10)}.${writer.extension}`;
    attach(reply.header('x-withheld-count', counted.withheld), name, writer.mediaType);
    const pages = itemsOf(this.disclosure.pages(scope, selection));
    return Readable.from(writer.write(pages, { publisher, now }), { objectMode: false });
  }

  private async publisherOf({ organisationId }: Scope): Promise<Organisation> {
    const publisher = organisationId && (await this.organisations.find(organisationId));
    if (publisher) return publisher;
    throw new Refusal(400, 'organisation_needed', 'Choose one organisation to export from');
  }
}
