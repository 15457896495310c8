import { Module } from '@nestjs/common';
import { Organisations } from '../../platform/access/organisations';
import { Metrics } from '../../platform/metrics/metrics';
import type { ServerModule } from '../../platform/server-module';
import { CredentialsModule } from '../credentials/credentials.module';
import { SignInModule } from '../sign-in/sign-in.module';
import { InvitationsService } from './invitations.service';
import { LinksController } from './links.controller';
import { OrganisationsController } from './organisations.controller';
import { SetupService } from './setup.service';
import { TokensController } from './tokens.controller';
import { UserAdminService } from './user-admin.service';
import { UsersController } from './users.controller';

@Module({
  imports: [CredentialsModule, SignInModule],
  controllers: [LinksController, OrganisationsController, TokensController, UsersController],
  providers: [InvitationsService, SetupService, UserAdminService],
  exports: [SetupService],
})
export class AccountsModule {
  constructor(metrics: Metrics, organisations: Organisations) {
    metrics.register('protectedClients', async ({ organisationIds: ids }) =>
      ids === 'all' ? (await organisations.all()).length : ids.length,
    );
  }
}

export const accounts: ServerModule = { module: AccountsModule };
