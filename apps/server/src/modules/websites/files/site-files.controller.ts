import { Controller } from '@nestjs/common';
import { api, type ResponseOf, type SiteFileReport } from '@parapet/core';
import { Input, Route, type Call } from '../../../platform/http/route';
import { SiteFilesService } from './site-files.service';
import { SiteUploads, type Upload } from './uploads';

const files = api.siteFiles;

const uploadOf = ({ file, reply }: Pick<Call<typeof files.apply>, 'file' | 'reply'>): Upload => ({
  bytes: file,
  size: Number(reply.request.headers['content-length'] ?? 0),
});

@Controller()
export class SiteFilesController {
  constructor(
    private readonly uploads: SiteUploads,
    private readonly siteFiles: SiteFilesService,
  ) {}

  @Route(files.import)
  async import(@Input() call: Call<typeof files.import>): Promise<SiteFileReport> {
    const { walBytes, dryRun } = call.query;
    const file = await this.uploads.read({ ...uploadOf(call), walBytes }, false);
    return this.siteFiles.import(call, file, dryRun);
  }

  @Route(files.apply)
  async apply(@Input() call: Call<typeof files.apply>): Promise<SiteFileReport> {
    return this.siteFiles.apply(
      call.scope,
      await this.uploads.read(uploadOf(call), true),
      call.query,
    );
  }

  @Route(files.export)
  export(@Input() { scope }: Call<typeof files.export>): Promise<ResponseOf<typeof files.export>> {
    return this.siteFiles.export(scope);
  }
}
