import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { RulesModule } from '../rules/rules.module';
import { AnalysisBook } from './analysis-book';
import { AnalysisFigures } from './analysis-figures';
import { AnalysisRow, ResultRow } from './analysis.entity';
import { Examiner } from './examiner';
import { Reanalysis } from './reanalysis';
import { Rescans } from './rescans';
import { SampleContents } from './sample-contents';
import { SampleIntelligence } from './sample-intelligence';
import { SampleLoader } from './sample-loader';
import { SampleShelf } from './sample-shelf';
import { SampleUpkeep } from './sample-upkeep';
import { SamplesController } from './samples.controller';
import { sampleMigrations } from './samples.migrations';
import { SamplesService } from './samples.service';

@Module({
  imports: [AlertsModule, IndicatorsModule, RulesModule],
  controllers: [SamplesController],
  providers: [
    AnalysisBook,
    AnalysisFigures,
    Examiner,
    Reanalysis,
    Rescans,
    SampleContents,
    SampleIntelligence,
    SampleLoader,
    SampleShelf,
    SamplesService,
    SampleUpkeep,
  ],
  exports: [AnalysisBook, AnalysisFigures, SampleShelf, SamplesService],
})
export class SamplesModule {}

export const samples: ServerModule = {
  module: SamplesModule,
  entities: [AnalysisRow, ResultRow],
  migrations: sampleMigrations,
};
