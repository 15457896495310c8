import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { AnalysesService } from './analyses.service';
import { DumpBook } from './dump-book';
import { DumpFiles } from './dump-files';
import { DumpUpkeep } from './dump-upkeep';
import { DumpsService } from './dumps.service';
import { MemorySettings } from './memory-settings';
import { MemoryController } from './memory.controller';
import { AttachmentRow, DumpRow, MemoryAnalysisRow } from './memory.entity';
import { memoryMigrations } from './memory.migrations';
import { UploadsController } from './uploads/uploads.controller';
import { UploadsService } from './uploads/uploads.service';

@Module({
  imports: [AlertsModule],
  controllers: [MemoryController, UploadsController],
  providers: [
    AnalysesService,
    DumpBook,
    DumpFiles,
    DumpsService,
    DumpUpkeep,
    MemorySettings,
    UploadsService,
  ],
  exports: [DumpsService],
})
export class MemoryModule {}

export const memory: ServerModule = {
  module: MemoryModule,
  entities: [DumpRow, MemoryAnalysisRow, AttachmentRow],
  migrations: memoryMigrations,
};
