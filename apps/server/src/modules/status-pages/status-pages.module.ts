import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { WebsitesModule } from '../websites/websites.module';
import { PublicStatusController } from './public-status.controller';
import { PublishedPages } from './published-pages';
import { StatusPageRow } from './status-page.entity';
import { StatusPagesController } from './status-pages.controller';
import { statusPageMigrations } from './status-pages.migrations';
import { StatusPagesService } from './status-pages.service';

@Module({
  imports: [WebsitesModule],
  controllers: [PublicStatusController, StatusPagesController],
  providers: [PublishedPages, StatusPagesService],
  exports: [StatusPagesService],
})
export class StatusPagesModule {}

export const statusPages: ServerModule = {
  module: StatusPagesModule,
  entities: [StatusPageRow],
  migrations: statusPageMigrations,
};
