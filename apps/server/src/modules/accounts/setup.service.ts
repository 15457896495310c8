import { Injectable } from '@nestjs/common';
import type { api, ParsedBody } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { choosePassword } from '../../platform/access/passwords';
import type { Peer } from '../../platform/access/peer';
import { newSecret, secretsMatch } from '../../platform/access/secrets';
import type { OpenedSession } from '../../platform/access/sessions';
import { Users } from '../../platform/access/users';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { SignInService } from '../sign-in/sign-in.service';
import { visitorScope } from '../sign-in/visitor';

/** The one-time link by which whoever started the server becomes its first administrator. */
@Injectable()
export class SetupService {
  private readonly secret = newSecret();

  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly signIns: SignInService,
  ) {}

  async isNeeded(records = this.database.read(SYSTEM_SCOPE)): Promise<boolean> {
    if (this.config.demo) return false;
    const { id } = await this.organisations.operator();
    return (await this.users.administrators(records, id)).length === 0;
  }

  /** The secret is in the fragment, which browsers keep out of requests and logs. */
  async link(): Promise<string | null> {
    return (await this.isNeeded()) ? `${this.config.publicUrl}/setup#${this.secret}` : null;
  }

  async complete(form: ParsedBody<typeof api.setup.complete>, peer: Peer): Promise<OpenedSession> {
    if (!secretsMatch(form.secret, this.secret)) {
      throw Refusal.forbidden(
        'This set-up link is not valid. Use the one the server printed last.',
      );
    }
    const chosen = await choosePassword(form.password, form.username);
    const { id: organisationId } = await this.organisations.operator();
    return this.database.write(visitorScope(form.username, peer), async (tx) => {
      if (!(await this.isNeeded(tx))) {
        throw Refusal.conflict('There is already an administrator. Sign in instead.');
      }
      if (form.organisation) {
        await this.organisations.update(tx, organisationId, { name: form.organisation });
      }
      const user = await this.users.create(tx, {
        organisationId,
        name: form.username,
        role: 'admin',
        clearance: 'top_secret',
        title: 'System Administrator',
        status: 'active',
        ...chosen,
      });
      return this.signIns.complete(tx, user, { method: 'invitation', secondFactor: false }, peer);
    });
  }
}
