import type { Readable } from 'node:stream';
import { Controller } from '@nestjs/common';
import {
  api,
  type ByteWindow,
  type MalwareAnalysis,
  type MalwareAnalysisDetail,
  type Page,
} from '@parapet/core';
import { abandonment } from '../../platform/http/abandonment';
import { attach } from '../../platform/http/attachment';
import { Input, Route, type Call } from '../../platform/http/route';
import { Reanalysis } from './reanalysis';
import { SampleContents } from './sample-contents';
import { SamplesService } from './samples.service';

const analyses = api.malwareAnalyses;

@Controller()
export class SamplesController {
  constructor(
    private readonly samples: SamplesService,
    private readonly contents: SampleContents,
    private readonly reanalysis: Reanalysis,
  ) {}

  @Route(analyses.list)
  list(@Input() { scope, query }: Call<typeof analyses.list>): Promise<Page<MalwareAnalysis>> {
    return this.samples.list(scope, query);
  }

  @Route(analyses.get)
  get(@Input() { scope, params }: Call<typeof analyses.get>): Promise<MalwareAnalysisDetail> {
    return this.samples.get(scope, params.id);
  }

  @Route(analyses.bytes)
  bytes(
    @Input() { scope, params, query, reply }: Call<typeof analyses.bytes>,
  ): Promise<ByteWindow> {
    return this.contents.bytes({ ...params, scope, signal: abandonment(reply) }, query);
  }

  @Route(analyses.strings)
  strings(
    @Input() { scope, params, query, reply }: Call<typeof analyses.strings>,
  ): ReturnType<SampleContents['strings']> {
    return this.contents.strings({ ...params, scope, signal: abandonment(reply) }, query);
  }

  @Route(analyses.download)
  async download(
    @Input() { scope, params, reply }: Call<typeof analyses.download>,
  ): Promise<Readable> {
    const { name, bytes } = await this.contents.download(scope, params.id, abandonment(reply));
    attach(reply, name, analyses.download.download);
    return bytes;
  }

  @Route(analyses.repeat)
  repeat(@Input() { scope, params, body }: Call<typeof analyses.repeat>): Promise<MalwareAnalysis> {
    return this.reanalysis.repeat(scope, params.id, body.password);
  }

  @Route(analyses.remove)
  remove(@Input() { scope, params }: Call<typeof analyses.remove>): Promise<void> {
    return this.samples.remove(scope, params.id);
  }
}
