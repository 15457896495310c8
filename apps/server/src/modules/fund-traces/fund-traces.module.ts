import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { ScreeningModule } from '../addresses/screening/screening.module';
import { ExplorersModule } from '../explorers/explorers.module';
import { FundTracesController } from './fund-traces.controller';
import { FundTracesService } from './fund-traces.service';

@Module({
  imports: [ExplorersModule, ScreeningModule],
  controllers: [FundTracesController],
  providers: [FundTracesService],
})
export class FundTracesModule {}

export const fundTraces: ServerModule = { module: FundTracesModule };
