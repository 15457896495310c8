import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AccountsModule } from '../accounts/accounts.module';
import { AuditController } from './audit.controller';
import { ScrapeController } from './scrape.controller';
import { SystemController } from './system.controller';

@Module({
  imports: [AccountsModule],
  controllers: [AuditController, ScrapeController, SystemController],
})
class SystemModule {}

export const system: ServerModule = { module: SystemModule };
