import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { Atlases } from './atlases';
import { GraphService } from './graph.service';
import { KnowledgeController } from './knowledge.controller';
import { EntityRow, RelationRow } from './knowledge.entity';
import { knowledgeMigrations } from './knowledge.migrations';
import { KnowledgeService } from './knowledge.service';
import { Statements } from './statements';
import { TechniqueCoverage } from './technique-coverage';

@Module({
  imports: [IndicatorsModule],
  controllers: [KnowledgeController],
  providers: [Atlases, GraphService, KnowledgeService, Statements, TechniqueCoverage],
  exports: [Atlases, KnowledgeService, TechniqueCoverage],
})
export class KnowledgeModule {}

export const knowledge: ServerModule = {
  module: KnowledgeModule,
  entities: [EntityRow, RelationRow],
  migrations: knowledgeMigrations,
};
