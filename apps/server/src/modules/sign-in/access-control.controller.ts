import { Controller } from '@nestjs/common';
import {
  api,
  type AccessSummary,
  type LoginAttempt,
  type Page,
  type UserSession,
} from '@parapet/core';
import { Sessions } from '../../platform/access/sessions';
import { Users } from '../../platform/access/users';
import { Input, Route, type Call } from '../../platform/http/route';
import { LoginAttempts } from './login-attempts';

@Controller()
export class AccessControlController {
  constructor(
    private readonly users: Users,
    private readonly sessions: Sessions,
    private readonly attempts: LoginAttempts,
  ) {}

  @Route(api.sessions.list)
  listSessions(
    @Input() { caller, scope, query }: Call<typeof api.sessions.list>,
  ): Promise<Page<UserSession>> {
    return this.sessions.list(caller, scope, query);
  }

  @Route(api.sessions.terminate)
  terminate(
    @Input() { caller, scope, params }: Call<typeof api.sessions.terminate>,
  ): Promise<void> {
    return this.sessions.end(caller, scope, params.id);
  }

  @Route(api.loginAttempts.list)
  listAttempts(
    @Input() { scope, query }: Call<typeof api.loginAttempts.list>,
  ): Promise<Page<LoginAttempt>> {
    return this.attempts.list(scope, query);
  }

  @Route(api.accessSummary.get)
  async summarise(@Input() { scope }: Call<typeof api.accessSummary.get>): Promise<AccessSummary> {
    const sessionSecurity = await this.sessions.security(scope);
    return {
      ...(await this.users.figures(scope)),
      sessionSecurity,
      activeSessions: sessionSecurity.of,
      successfulLogins: await this.attempts.countLastDay(scope, true),
      failedLogins: await this.attempts.countLastDay(scope, false),
    };
  }
}
