import { Global, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { accessMigrations } from './access/access.migrations';
import { Authenticator } from './access/authenticator';
import { OrganisationRow } from './access/organisation.entity';
import { Organisations } from './access/organisations';
import { SessionRow } from './access/session.entity';
import { Sessions } from './access/sessions';
import { TokenRow } from './access/token.entity';
import { Tokens } from './access/tokens';
import { UserRow } from './access/user.entity';
import { Users } from './access/users';
import { Audit } from './audit/audit';
import { AuditChains } from './audit/audit-chains';
import { AuditVerifier } from './audit/audit-verifier';
import { AuditChainRow, AuditRecordRow } from './audit/audit-record.entity';
import { auditMigrations } from './audit/audit.migrations';
import { DatabaseCheck } from './database/database-check';
import { GeoIp } from './geo/geo-ip';
import { AnswerInterceptor } from './http/answer.interceptor';
import { EndpointGuard } from './http/endpoint.guard';
import { ProblemFilter } from './http/problem.filter';
import { JobRunner } from './jobs/job-runner';
import { JobRow } from './jobs/job.entity';
import { Jobs } from './jobs/jobs';
import { jobMigrations } from './jobs/jobs.migrations';
import { LiveBus } from './live/live-bus';
import { LiveGateway } from './live/live.gateway';
import { Metrics } from './metrics/metrics';
import { Series } from './metrics/series';
import { SelfTest } from './self-test/self-test';
import type { ServerModule } from './server-module';
import { Retention } from './time/retention';
import { Routines } from './time/routines';

const SERVICES = [
  Audit,
  AuditVerifier,
  GeoIp,
  Jobs,
  LiveBus,
  Metrics,
  Organisations,
  Retention,
  Routines,
  SelfTest,
  Series,
  Sessions,
  Tokens,
  Users,
];

/** What every module may inject without importing it. */
@Global()
@Module({
  providers: [
    ...SERVICES,
    AuditChains,
    Authenticator,
    DatabaseCheck,
    JobRunner,
    LiveGateway,
    { provide: APP_GUARD, useClass: EndpointGuard },
    { provide: APP_INTERCEPTOR, useClass: AnswerInterceptor },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
  exports: SERVICES,
})
class PlatformModule {}

export const platform: ServerModule = {
  module: PlatformModule,
  entities: [OrganisationRow, UserRow, SessionRow, TokenRow, AuditRecordRow, AuditChainRow, JobRow],
  migrations: [...accessMigrations, ...auditMigrations, ...jobMigrations],
};
