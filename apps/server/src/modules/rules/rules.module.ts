import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { KnowledgeModule } from '../knowledge/knowledge.module';
import { SourcesModule } from '../sources/sources.module';
import { CatchUp } from './detection/catch-up';
import { HuntQueries } from './detection/hunt-queries';
import { LogSources } from './detection/log-sources';
import { Replays } from './detection/replays';
import { RuleDetector } from './detection/rule-detector';
import { SetFiles } from './detection/set-files';
import { Telling } from './detection/telling';
import { RuleLoader } from './loading/rule-loader';
import { SigmaSource } from './loading/sigma-source';
import { RuleChecker } from './rule-checker';
import { RuleEditor } from './rule-editor';
import { RuleUpkeep } from './rule-upkeep';
import {
  ChoiceRow,
  LogSourceRow,
  MetBatchRow,
  RuleRow,
  RuleSetRow,
  RuleTextRow,
  StateRow,
} from './rule.entity';
import { RulesController } from './rules.controller';
import { ruleMigrations } from './rules.migrations';
import { RulesService } from './rules.service';
import { Books } from './store/books';
import { Texts } from './store/texts';
import { YaraRules } from './yara-rules';

@Module({
  imports: [AlertsModule, KnowledgeModule, SourcesModule],
  controllers: [RulesController],
  providers: [
    Books,
    CatchUp,
    HuntQueries,
    LogSources,
    Replays,
    RuleChecker,
    RuleDetector,
    RuleEditor,
    RuleLoader,
    RulesService,
    RuleUpkeep,
    SetFiles,
    SigmaSource,
    Telling,
    Texts,
    YaraRules,
  ],
  exports: [RuleEditor, RulesService, YaraRules],
})
export class RulesModule {}

export const rules: ServerModule = {
  module: RulesModule,
  entities: [RuleTextRow, RuleRow, ChoiceRow, RuleSetRow, MetBatchRow, LogSourceRow, StateRow],
  migrations: ruleMigrations,
};
