import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { ActivityController } from './activity.controller';

@Module({ controllers: [ActivityController] })
class ActivityModule {}

export const activity: ServerModule = { module: ActivityModule };
