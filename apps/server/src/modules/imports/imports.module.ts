import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { FormatChoice } from './format-choice';
import { ImportRunner } from './import-runner';
import { ImportRow, LogStreamRow } from './import.entity';
import { ImportsController } from './imports.controller';
import { importMigrations } from './imports.migrations';
import { ImportsService } from './imports.service';
import { LogLoader } from './log-loader';
import { LogStreams } from './log-streams';
import { PackedCaptures } from './packed-captures';

@Module({
  controllers: [ImportsController],
  providers: [FormatChoice, ImportRunner, ImportsService, LogLoader, LogStreams, PackedCaptures],
  exports: [ImportsService],
})
export class ImportsModule {}

export const imports: ServerModule = {
  module: ImportsModule,
  entities: [ImportRow, LogStreamRow],
  migrations: importMigrations,
};
