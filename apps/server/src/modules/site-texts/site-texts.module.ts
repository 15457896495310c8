import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { SiteTextRow } from './site-text.entity';
import { SiteTextsController } from './site-texts.controller';
import { siteTextMigrations } from './site-texts.migrations';
import { SiteTextsService } from './site-texts.service';

@Module({
  controllers: [SiteTextsController],
  providers: [SiteTextsService],
  exports: [SiteTextsService],
})
export class SiteTextsModule {}

export const siteTexts: ServerModule = {
  module: SiteTextsModule,
  entities: [SiteTextRow],
  migrations: siteTextMigrations,
};
