import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { PasskeyRow, RecoveryCodeRow, TotpRow } from './credential.entity';
import { CredentialsController } from './credentials.controller';
import { credentialMigrations } from './credentials.migrations';
import { CredentialsService } from './credentials.service';
import { OneTimeCodes } from './one-time-codes';
import { Passkeys } from './passkeys';
import { WebAuthn } from './webauthn';

const SERVICES = [CredentialsService, OneTimeCodes, Passkeys, WebAuthn];

@Module({ controllers: [CredentialsController], providers: SERVICES, exports: SERVICES })
export class CredentialsModule {}

export const credentials: ServerModule = {
  module: CredentialsModule,
  entities: [PasskeyRow, TotpRow, RecoveryCodeRow],
  migrations: credentialMigrations,
};
