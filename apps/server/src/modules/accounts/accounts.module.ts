import { Module } from '@nestjs/common';
import { Organisations } from '../../platform/access/organisations';
import { Metrics } from '../../platform/metrics/metrics';
import type { ServerModule } from '../../platform/server-module';
import { OrganisationsController } from './organisations.controller';
import { SessionController } from './session.controller';
import { SetupService } from './setup.service';
import { SignInService } from './sign-in.service';
import { TokensController } from './tokens.controller';
import { UsersController } from './users.controller';

@Module({
  controllers: [OrganisationsController, SessionController, TokensController, UsersController],
  providers: [SetupService, SignInService],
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
