import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { HuntingController } from './hunting.controller';
import { HuntingService } from './hunting.service';

@Module({ controllers: [HuntingController], providers: [HuntingService] })
export class HuntingModule {}

export const hunting: ServerModule = { module: HuntingModule };
