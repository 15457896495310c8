import { Controller } from '@nestjs/common';
import { api, type Import, type ImportFormat, type Page } from '@parapet/core';
import { FileFormats } from '../../platform/blobs/file-formats';
import { Input, Route, type Call } from '../../platform/http/route';
import { ImportsService } from './imports.service';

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
  get(@Input() { scope, params }: Call<typeof api.imports.get>): Promise<Import> {
    return this.imports.get(scope, params.id);
  }

  @Route(api.imports.create)
  create(@Input() { scope, query, file, reply }: Call<typeof api.imports.create>): Promise<Import> {
    const size = Number(reply.request.headers['content-length'] ?? 0);
    return this.imports.start(scope, { ...query, bytes: file, size });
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
