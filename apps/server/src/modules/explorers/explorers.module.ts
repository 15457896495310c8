import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { ExplorerSettingsService } from './explorer-settings.service';
import { ExplorerRow } from './explorer.entity';
import { Explorers } from './explorers';
import { ExplorersController } from './explorers.controller';
import { explorerMigrations } from './explorers.migrations';

@Module({
  imports: [OutboundModule],
  controllers: [ExplorersController],
  providers: [Explorers, ExplorerSettingsService],
  exports: [Explorers, ExplorerSettingsService],
})
export class ExplorersModule {}

export const explorers: ServerModule = {
  module: ExplorersModule,
  entities: [ExplorerRow],
  migrations: explorerMigrations,
};
