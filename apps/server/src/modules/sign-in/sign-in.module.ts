import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { CredentialsModule } from '../credentials/credentials.module';
import { AccessControlController } from './access-control.controller';
import { IdentityCheck } from './identity-check';
import { LoginAttempts } from './login-attempts';
import { PolipusController } from './polipus.controller';
import { QrChallenges } from './qr-challenges';
import { QrSignInService } from './qr-sign-in.service';
import { SecurityEvents } from './security-events';
import { SessionDelivery } from './session-delivery';
import { SessionController } from './session.controller';
import { LoginAttemptRow, QrChallengeRow } from './sign-in.entity';
import { signInMigrations } from './sign-in.migrations';
import { SignInService } from './sign-in.service';

const SHARED = [LoginAttempts, QrSignInService, SecurityEvents, SessionDelivery, SignInService];

@Module({
  imports: [AlertsModule, CredentialsModule],
  controllers: [AccessControlController, PolipusController, SessionController],
  providers: [...SHARED, IdentityCheck, QrChallenges],
  exports: SHARED,
})
export class SignInModule {}

export const signIn: ServerModule = {
  module: SignInModule,
  entities: [LoginAttemptRow, QrChallengeRow],
  migrations: signInMigrations,
};
