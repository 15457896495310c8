import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AccountsModule } from '../accounts/accounts.module';
import { SystemController } from './system.controller';

@Module({ imports: [AccountsModule], controllers: [SystemController] })
class SystemModule {}

export const system: ServerModule = { module: SystemModule };
