import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertFigures } from './alert-figures';
import { AlertBatchRow, AlertEvidenceRow, AlertRow } from './alert.entity';
import { AlertsController } from './alerts.controller';
import { alertMigrations } from './alerts.migrations';
import { AlertsService } from './alerts.service';
import { TriageService } from './triage.service';

@Module({
  controllers: [AlertsController],
  providers: [AlertFigures, AlertsService, TriageService],
  exports: [AlertsService],
})
export class AlertsModule {}

export const alerts: ServerModule = {
  module: AlertsModule,
  entities: [AlertRow, AlertEvidenceRow, AlertBatchRow],
  migrations: alertMigrations,
};
