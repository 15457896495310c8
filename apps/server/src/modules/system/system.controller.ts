import { Controller } from '@nestjs/common';
import {
  api,
  type Job,
  type Page,
  type SecurityMetrics,
  type SelfTest as SelfTestResult,
  type SystemInfo,
} from '@parapet/core';
import { cookieSecret } from '../../platform/access/credential';
import { Sessions } from '../../platform/access/sessions';
import { Config } from '../../platform/config/config';
import { VERSION } from '../../platform/config/version';
import { openApiDocument } from '../../platform/http/openapi';
import { Input, Route, type Call } from '../../platform/http/route';
import { Jobs } from '../../platform/jobs/jobs';
import { Metrics } from '../../platform/metrics/metrics';
import { SelfTest } from '../../platform/self-test/self-test';
import { SetupService } from '../accounts/setup.service';

@Controller()
export class SystemController {
  private document: object | undefined;

  constructor(
    private readonly config: Config,
    private readonly sessions: Sessions,
    private readonly setup: SetupService,
    private readonly selfTest: SelfTest,
    private readonly metrics: Metrics,
    private readonly jobs: Jobs,
  ) {}

  // The server listens only once it is ready.
  @Route(api.system.health)
  health(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Route(api.system.info)
  async info(@Input() { reply }: Call<typeof api.system.info>): Promise<SystemInfo> {
    const secret = cookieSecret(this.config, reply.request.headers);
    return {
      version: VERSION,
      demo: this.config.demo,
      publicUrl: this.config.publicUrl,
      signedIn: secret !== undefined && (await this.sessions.resume(secret)) !== null,
      setupNeeded: await this.setup.isNeeded(),
    };
  }

  @Route(api.system.openApi)
  openApi(): object {
    return (this.document ??= openApiDocument());
  }

  @Route(api.system.selfTest)
  runSelfTest(): Promise<SelfTestResult> {
    return this.selfTest.run();
  }

  @Route(api.metrics.get)
  measure(@Input() { scope }: Call<typeof api.metrics.get>): Promise<SecurityMetrics> {
    return this.metrics.measure(scope);
  }

  @Route(api.jobs.list)
  listJobs(@Input() { scope, query }: Call<typeof api.jobs.list>): Promise<Page<Job>> {
    return this.jobs.list(scope, query);
  }
}
