import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { SignInModule } from '../sign-in/sign-in.module';
import { ExternalUsers } from './external-users';
import { ProviderSettingsService } from './provider-settings.service';
import { RelyingParty } from './relying-party';
import { RoundTrips } from './round-trips';
import { SingleSignOnController } from './single-sign-on.controller';
import { IdentityProviderRow, RoundTripRow } from './single-sign-on.entity';
import { singleSignOnMigrations } from './single-sign-on.migrations';
import { SingleSignOnService } from './single-sign-on.service';

@Module({
  imports: [OutboundModule, SignInModule],
  controllers: [SingleSignOnController],
  providers: [
    ExternalUsers,
    ProviderSettingsService,
    RelyingParty,
    RoundTrips,
    SingleSignOnService,
  ],
})
class SingleSignOnModule {}

export const singleSignOn: ServerModule = {
  module: SingleSignOnModule,
  entities: [IdentityProviderRow, RoundTripRow],
  migrations: singleSignOnMigrations,
};
