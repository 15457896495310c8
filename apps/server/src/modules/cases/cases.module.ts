import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { RulesModule } from '../rules/rules.module';
import { CaseAlerts } from './case-alerts';
import { CaseBook } from './case-book';
import { CaseEditor } from './case-editor';
import { CaseReader } from './case-reader';
import { CaseSettingsController } from './case-settings.controller';
import { CaseSettingsService } from './case-settings.service';
import { CaseUpkeep } from './case-upkeep';
import { CaseWorkController } from './case-work.controller';
import { CaseEntryRow, CaseFileRow, CaseRow, CaseSettingsRow, CaseTaskRow } from './case.entity';
import { CasesController } from './cases.controller';
import { caseMigrations } from './cases.migrations';
import { CasesService } from './cases.service';
import { FileScans } from './file-scans';
import { FilesService } from './files.service';
import { ReportController } from './report/report.controller';
import { TasksService } from './tasks.service';
import { TicketsService } from './tickets/tickets.service';
import { TimelineService } from './timeline.service';

const SERVICES = [
  CaseReader,
  CaseSettingsService,
  CasesService,
  FilesService,
  TasksService,
  TicketsService,
  TimelineService,
];

@Module({
  imports: [AlertsModule, OutboundModule, RulesModule],
  controllers: [CasesController, CaseSettingsController, CaseWorkController, ReportController],
  providers: [...SERVICES, CaseAlerts, CaseBook, CaseEditor, CaseUpkeep, FileScans],
  exports: SERVICES,
})
export class CasesModule {}

export const cases: ServerModule = {
  module: CasesModule,
  entities: [CaseRow, CaseEntryRow, CaseTaskRow, CaseFileRow, CaseSettingsRow],
  migrations: caseMigrations,
};
