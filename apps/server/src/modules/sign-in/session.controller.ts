import { Controller } from '@nestjs/common';
import { api, type Identity, type SignedIn } from '@parapet/core';
import { grantFor } from '../../platform/access/caller';
import { sessionCookie } from '../../platform/access/credential';
import { choosePassword } from '../../platform/access/passwords';
import { Sessions } from '../../platform/access/sessions';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Input, Route, type Call } from '../../platform/http/route';
import { CredentialsService } from '../credentials/credentials.service';
import { IdentityCheck } from './identity-check';
import { SignInService } from './sign-in.service';
import { SessionDelivery } from './session-delivery';

@Controller()
export class SessionController {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly delivery: SessionDelivery,
    private readonly sessions: Sessions,
    private readonly identity: IdentityCheck,
    private readonly signIns: SignInService,
    private readonly credentials: CredentialsService,
  ) {}

  @Route(api.session.get)
  get(@Input() { caller, scope }: Call<typeof api.session.get>): Identity {
    const organisation = grantFor(caller, scope.organisationId);
    return { ...caller, role: organisation.role, organisation, organisations: caller.grants };
  }

  @Route(api.session.signIn)
  async signIn(@Input() { body, peer, reply }: Call<typeof api.session.signIn>): Promise<SignedIn> {
    const { user, secondFactor } = await this.identity.byPassword(body.username, body, peer);
    const session = await this.database.write(SYSTEM_SCOPE, (tx) =>
      this.signIns.complete(tx, user, { method: 'password', secondFactor }, peer),
    );
    return this.delivery.deliver(reply, session, body.deliver);
  }

  @Route(api.session.signOut)
  async signOut(
    @Input() { caller, scope, reply }: Call<typeof api.session.signOut>,
  ): Promise<void> {
    if (caller.session) await this.sessions.end(caller, scope, caller.session.id);
    reply.header('set-cookie', sessionCookie(this.config, null));
  }

  @Route(api.credentials.changePassword)
  async changePassword(@Input() call: Call<typeof api.credentials.changePassword>): Promise<void> {
    const { caller, body, peer } = call;
    await this.identity.confirmPassword(caller.name, body.current, peer).catch((error: unknown) => {
      // A 401 would tell the client that its session had ended.
      const isWrong = error instanceof Refusal && error.status === 401;
      throw isWrong ? Refusal.invalid({ current: ['That is not your current passphrase'] }) : error;
    });
    await this.credentials.setPassword(call, await choosePassword(body.password, caller.name));
  }
}
