import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { WebsitesModule } from '../websites/websites.module';
import { DarkWebController } from './dark-web.controller';
import { MatchRow, NoticeRow, TermRow } from './dark-web.entity';
import { darkWebMigrations } from './dark-web.migrations';
import { NoticeMatching } from './notice-matching';
import { NoticeSink } from './notice-sink';
import { NoticesService } from './notices.service';
import { TermsService } from './terms.service';

@Module({
  imports: [AlertsModule, IndicatorsModule, WebsitesModule],
  controllers: [DarkWebController],
  providers: [NoticeMatching, NoticeSink, NoticesService, TermsService],
  exports: [NoticesService, TermsService],
})
export class DarkWebModule {}

export const darkWeb: ServerModule = {
  module: DarkWebModule,
  entities: [NoticeRow, TermRow, MatchRow],
  migrations: darkWebMigrations,
};
