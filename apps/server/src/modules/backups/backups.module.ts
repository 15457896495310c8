import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { BackupRow, BackupScheduleRow } from './backup.entity';
import { BackupsController } from './backups.controller';
import { backupMigrations } from './backups.migrations';
import { KeptBackups } from './kept-backups';
import { LiveSnapshots } from './live-snapshots';
import { BackupScheduleService } from './schedule.service';

@Module({
  imports: [AlertsModule],
  controllers: [BackupsController],
  providers: [BackupScheduleService, KeptBackups, LiveSnapshots],
})
class BackupsModule {}

export const backups: ServerModule = {
  module: BackupsModule,
  entities: [BackupRow, BackupScheduleRow],
  migrations: backupMigrations,
};
