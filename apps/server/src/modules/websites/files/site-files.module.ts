import { Module } from '@nestjs/common';
import type { ServerModule } from '../../../platform/server-module';
import { NotificationsModule } from '../../notifications/notifications.module';
import { StatusPagesModule } from '../../status-pages/status-pages.module';
import { WebsitesModule } from '../websites.module';
import { ChannelImporter } from './channel-importer';
import { PageImporter } from './page-importer';
import { SiteFilesController } from './site-files.controller';
import { SiteFilesService } from './site-files.service';
import { SiteMerger } from './site-merger';
import { SiteUploads } from './uploads';
import { WindowMerger } from './window-merger';

/** Apart from the websites' own module, because it also needs the status pages, which need that. */
@Module({
  imports: [NotificationsModule, StatusPagesModule, WebsitesModule],
  controllers: [SiteFilesController],
  providers: [
    ChannelImporter,
    PageImporter,
    SiteFilesService,
    SiteMerger,
    SiteUploads,
    WindowMerger,
  ],
})
class SiteFilesModule {}

export const siteFiles: ServerModule = { module: SiteFilesModule };
