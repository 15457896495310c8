import { Controller } from '@nestjs/common';
import {
  api,
  type ByteWindow,
  type MemoryAnalysis,
  type MemoryAnalysisDetail,
  type MemoryDump,
  type MemorySummary,
  type Page,
  type ResponseOf,
} from '@parapet/core';
import { abandonment } from '../../platform/http/abandonment';
import { Input, Route, type Call } from '../../platform/http/route';
import { AnalysesService } from './analyses.service';
import { DumpsService } from './dumps.service';
import { Attachments } from './volatility/attachments';

type Dumps = typeof api.memoryDumps;
type Analyses = typeof api.memoryAnalyses;

@Controller()
export class MemoryController {
  constructor(
    private readonly dumps: DumpsService,
    private readonly analyses: AnalysesService,
    private readonly attachments: Attachments,
  ) {}

  @Route(api.memoryDumps.list)
  list(@Input() { scope, query }: Call<Dumps['list']>): Promise<Page<MemoryDump>> {
    return this.dumps.list(scope, query);
  }

  @Route(api.memoryDumps.summary)
  summary(@Input() { scope }: Call<Dumps['summary']>): Promise<MemorySummary> {
    return this.analyses.summary(scope);
  }

  @Route(api.memoryDumps.folder)
  folder(): Promise<ResponseOf<Dumps['folder']>> {
    return this.dumps.folder();
  }

  @Route(api.memoryDumps.take)
  take(@Input() { scope, body }: Call<Dumps['take']>): Promise<MemoryDump> {
    return this.dumps.take(scope, body.name);
  }

  @Route(api.memoryDumps.get)
  get(@Input() { scope, params }: Call<Dumps['get']>): Promise<MemoryDump> {
    return this.dumps.get(scope, params.id);
  }

  @Route(api.memoryDumps.bytes)
  bytes(@Input() { scope, params, query }: Call<Dumps['bytes']>): Promise<ByteWindow> {
    return this.dumps.bytes(scope, params.id, query);
  }

  @Route(api.memoryDumps.attach)
  attach(
    @Input() { scope, params, query, file, reply }: Call<Dumps['attach']>,
  ): Promise<ResponseOf<Dumps['attach']>> {
    return this.attachments.bring(scope, params.id, { ...query, bytes: file }, abandonment(reply));
  }

  @Route(api.memoryDumps.cancel)
  cancel(@Input() { scope, params }: Call<Dumps['cancel']>): Promise<MemoryDump> {
    return this.dumps.cancel(scope, params.id);
  }

  @Route(api.memoryDumps.repeat)
  repeat(@Input() { scope, params }: Call<Dumps['repeat']>): Promise<MemoryDump> {
    return this.dumps.repeat(scope, params.id);
  }

  @Route(api.memoryDumps.remove)
  remove(@Input() { scope, params }: Call<Dumps['remove']>): Promise<void> {
    return this.dumps.remove(scope, params.id);
  }

  @Route(api.memoryAnalyses.list)
  listAnalyses(@Input() { scope, query }: Call<Analyses['list']>): Promise<Page<MemoryAnalysis>> {
    return this.analyses.list(scope, query);
  }

  @Route(api.memoryAnalyses.get)
  getAnalysis(@Input() { scope, params }: Call<Analyses['get']>): Promise<MemoryAnalysisDetail> {
    return this.analyses.get(scope, params.id);
  }
}
