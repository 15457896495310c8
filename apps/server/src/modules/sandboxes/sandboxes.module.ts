import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { SamplesModule } from '../samples/samples.module';
import { Cape } from './cape';
import { Detonations } from './detonations';
import { Environments } from './environments';
import { ReportIntake } from './report-intake';
import { DetonationRow, SandboxRow } from './sandbox.entity';
import { SandboxesController } from './sandboxes.controller';
import { sandboxMigrations } from './sandboxes.migrations';
import { SandboxesService } from './sandboxes.service';

@Module({
  imports: [OutboundModule, SamplesModule],
  controllers: [SandboxesController],
  providers: [Cape, Detonations, Environments, ReportIntake, SandboxesService],
  exports: [Detonations, SandboxesService],
})
export class SandboxesModule {}

export const sandboxes: ServerModule = {
  module: SandboxesModule,
  entities: [SandboxRow, DetonationRow],
  migrations: sandboxMigrations,
};
