import { Controller } from '@nestjs/common';
import {
  api,
  type AttributedIndicator,
  type EntityDetail,
  type Graph,
  type KnowledgeSummary,
  type KnownActor,
  type KnownEntity,
  type Page,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { GraphService } from './graph.service';
import { KnowledgeService } from './knowledge.service';

const calls = api.knowledge;

@Controller()
export class KnowledgeController {
  constructor(
    private readonly knowledge: KnowledgeService,
    private readonly graphs: GraphService,
  ) {}

  @Route(calls.actors)
  actors(@Input() { scope, query }: Call<typeof calls.actors>): Promise<Page<KnownActor>> {
    return this.knowledge.list(scope, calls.actors, query, ['actor']);
  }

  @Route(calls.campaigns)
  campaigns(@Input() { scope, query }: Call<typeof calls.campaigns>): Promise<Page<KnownEntity>> {
    return this.knowledge.list(scope, calls.campaigns, query, ['campaign']);
  }

  @Route(calls.techniques)
  techniques(@Input() { scope, query }: Call<typeof calls.techniques>): Promise<Page<KnownEntity>> {
    return this.knowledge.list(scope, calls.techniques, query, ['technique']);
  }

  @Route(calls.software)
  software(@Input() { scope, query }: Call<typeof calls.software>): Promise<Page<KnownEntity>> {
    return this.knowledge.list(scope, calls.software, query, ['malware', 'tool']);
  }

  @Route(calls.feed)
  feed(@Input() { scope, query }: Call<typeof calls.feed>): Promise<Page<KnownEntity>> {
    const isDated = ({ publishedAt }: KnownEntity): boolean => publishedAt !== null;
    return this.knowledge.list(scope, calls.feed, query, ['report', 'campaign', 'actor'], isDated);
  }

  @Route(calls.summary)
  summary(@Input() { scope }: Call<typeof calls.summary>): Promise<KnowledgeSummary> {
    return this.knowledge.summary(scope);
  }

  @Route(calls.get)
  get(@Input() { scope, params, query }: Call<typeof calls.get>): Promise<EntityDetail> {
    return this.knowledge.get(scope, params.id, query.type);
  }

  @Route(calls.indicators)
  indicators(
    @Input() { scope, params }: Call<typeof calls.indicators>,
  ): Promise<AttributedIndicator[]> {
    return this.graphs.indicatorsOf(scope, params.id);
  }

  @Route(calls.graph)
  graph(@Input() { scope, params }: Call<typeof calls.graph>): Promise<Graph> {
    return this.graphs.ofEntity(scope, params.id);
  }

  @Route(calls.indicatorGraph)
  indicatorGraph(@Input() { scope, query }: Call<typeof calls.indicatorGraph>): Promise<Graph> {
    return this.graphs.ofIndicator(scope, query.value);
  }
}
