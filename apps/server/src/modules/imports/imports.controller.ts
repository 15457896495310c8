import { Controller } from '@nestjs/common';
import { api, type Import, type ImportFormat, type Page } from '@parapet/core';
import type { Caller } from '../../platform/access/caller';
import { Refusal } from '../../platform/http/refusal';
import { FileFormats } from '../../platform/blobs/file-formats';
import { Input, Route, type Call } from '../../platform/http/route';
import { ImportsService } from './imports.service';

const onlySendsEvents = ({ home }: Caller): boolean => home.role === 'ingest';

@Controller()
export class ImportsController {
  constructor(
    private readonly imports: ImportsService,
    private readonly fileFormats: FileFormats,
  ) {}

  @Route(api.imports.list)
  list(@Input() { scope, query }: Call<typeof api.imports.list>): Promise<Page<Import>> {
    return this.imports.list(scope, query);
  }

  @Route(api.imports.get)
  async get(@Input() { caller, scope, params }: Call<typeof api.imports.get>): Promise<Import> {
    const found = await this.imports.get(scope, params.id);
    if (onlySendsEvents(caller) && found.createdBy !== caller.name) {
      throw Refusal.notFound(`import with the id ${params.id}`);
    }
    return found;
  }

  @Route(api.imports.create)
  create(
    @Input() { caller, scope, query, file, reply }: Call<typeof api.imports.create>,
  ): Promise<Import> {
    const size = Number(reply.request.headers['content-length'] ?? 0);
    return this.imports.start(scope, {
      ...query,
      bytes: file,
      size,
      eventsOnly: onlySendsEvents(caller),
    });
  }

  @Route(api.imports.cancel)
  cancel(@Input() { scope, params }: Call<typeof api.imports.cancel>): Promise<Import> {
    return this.imports.cancel(scope, params.id);
  }

  @Route(api.imports.detect)
  detect(@Input() { query, file }: Call<typeof api.imports.detect>): Promise<ImportFormat> {
    return this.imports.detect({ ...query, bytes: file });
  }

  @Route(api.imports.formats)
  formats(): ImportFormat[] {
    return this.fileFormats.all();
  }
}
