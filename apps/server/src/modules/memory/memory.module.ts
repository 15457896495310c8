import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { RulesModule } from '../rules/rules.module';
import { AnalysesService } from './analyses.service';
import { DumpAnalyser } from './analysis/dump-analyser';
import { DumpScanner } from './analysis/dump-scanner';
import { OperatorCommand } from './analysis/operator-command';
import { DumpBook } from './dump-book';
import { DumpFiles } from './dump-files';
import { DumpLoader } from './dump-loader';
import { DumpUpkeep } from './dump-upkeep';
import { DumpsService } from './dumps.service';
import { MemorySettings } from './memory-settings';
import { MemoryController } from './memory.controller';
import { AttachmentRow, DumpRow, MemoryAnalysisRow } from './memory.entity';
import { memoryMigrations } from './memory.migrations';
import { UploadsController } from './uploads/uploads.controller';
import { UploadsService } from './uploads/uploads.service';
import { Attachments } from './volatility/attachments';
import { MemoryEvents } from './volatility/memory-events';
import { VolatilityLoader } from './volatility/volatility-loader';

@Module({
  imports: [AlertsModule, IndicatorsModule, RulesModule],
  controllers: [MemoryController, UploadsController],
  providers: [
    AnalysesService,
    Attachments,
    DumpAnalyser,
    DumpBook,
    DumpFiles,
    DumpLoader,
    DumpScanner,
    DumpsService,
    DumpUpkeep,
    MemoryEvents,
    MemorySettings,
    OperatorCommand,
    UploadsService,
    VolatilityLoader,
  ],
  exports: [DumpsService],
})
export class MemoryModule {}

export const memory: ServerModule = {
  module: MemoryModule,
  entities: [DumpRow, MemoryAnalysisRow, AttachmentRow],
  migrations: memoryMigrations,
};
