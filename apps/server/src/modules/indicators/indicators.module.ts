import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { Disclosure } from './disclosure';
import { ExtractController } from './extract/extract.controller';
import { IndicatorFigures } from './indicator-figures';
import {
  ClaimRow,
  IndicatorRow,
  MarkRow,
  SightingRow,
  VersionRow,
  WarningListRow,
  WarningValuesRow,
} from './indicator.entity';
import { IndicatorsController } from './indicators.controller';
import { indicatorMigrations } from './indicators.migrations';
import { IndicatorsService } from './indicators.service';
import { Intake } from './intake/intake';
import { IntelSinks } from './intake/sinks';
import { Matchers } from './matching/matchers';
import { Matching } from './matching/matching';
import { Restatements } from './matching/restatements';
import { MarksService } from './quality/marks.service';
import { QualityController } from './quality/quality.controller';
import { Rulings } from './quality/rulings';
import { WarningListsService } from './quality/warning-lists.service';
import { Assessor } from './store/assessor';
import { Upkeep } from './store/upkeep';
import { Versions } from './store/versions';

@Module({
  imports: [AlertsModule],
  controllers: [ExtractController, IndicatorsController, QualityController],
  providers: [
    Assessor,
    Disclosure,
    IndicatorFigures,
    IndicatorsService,
    Intake,
    IntelSinks,
    MarksService,
    Matchers,
    Matching,
    Restatements,
    Rulings,
    Upkeep,
    Versions,
    WarningListsService,
  ],
  exports: [
    Disclosure,
    IndicatorFigures,
    IndicatorsService,
    Intake,
    IntelSinks,
    MarksService,
    Matchers,
    Rulings,
    Versions,
  ],
})
export class IndicatorsModule {}

export const indicators: ServerModule = {
  module: IndicatorsModule,
  entities: [
    VersionRow,
    ClaimRow,
    IndicatorRow,
    SightingRow,
    MarkRow,
    WarningListRow,
    WarningValuesRow,
  ],
  migrations: indicatorMigrations,
};
