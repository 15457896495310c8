import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { AddressesController } from './addresses.controller';
import { AddressesService } from './addresses.service';

@Module({
  imports: [IndicatorsModule],
  controllers: [AddressesController],
  providers: [AddressesService],
})
export class AddressesModule {}

export const addresses: ServerModule = { module: AddressesModule };
