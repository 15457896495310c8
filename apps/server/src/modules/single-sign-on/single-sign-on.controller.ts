import { Controller } from '@nestjs/common';
import {
  api,
  SECOND,
  type ResponseOf,
  type SingleSignOnOutcome,
  type SingleSignOnSettings,
} from '@parapet/core';
import { parse, serialize } from 'cookie';
import type { FastifyReply } from 'fastify';
import { newSecret } from '../../platform/access/secrets';
import { Config } from '../../platform/config/config';
import { Refusal } from '../../platform/http/refusal';
import { Input, Route, type Call } from '../../platform/http/route';
import { SessionDelivery } from '../sign-in/session-delivery';
import { ProviderSettingsService } from './provider-settings.service';
import { TRIP_LIFETIME } from './round-trips';
import { SingleSignOnService } from './single-sign-on.service';

const endpoints = api.singleSignOn;

@Controller()
export class SingleSignOnController {
  constructor(
    private readonly config: Config,
    private readonly delivery: SessionDelivery,
    private readonly settings: ProviderSettingsService,
    private readonly singleSignOn: SingleSignOnService,
  ) {}

  @Route(endpoints.offer)
  async offer(): Promise<ResponseOf<typeof endpoints.offer>> {
    return { label: (await this.settings.get()).provider?.label ?? null };
  }

  @Route(endpoints.start)
  async start(
    @Input() { body, peer, reply }: Call<typeof endpoints.start>,
  ): Promise<ResponseOf<typeof endpoints.start>> {
    const { publicUrl, isHttps } = this.config;
    // The provider returns to the public address, where a cookie set at another would be missing.
    if ((reply.request.headers.origin ?? publicUrl) !== publicUrl) {
      throw Refusal.conflict(`Single sign-on works at ${publicUrl}. Open Parapet there.`);
    }
    // A cookie that is already there is kept, so that two tabs can sign in at once.
    const browser = this.browserSecret(reply) || newSecret();
    const url = await this.singleSignOn.start(body, browser, peer);
    const cookie = serialize(this.cookieName, browser, {
      path: '/',
      httpOnly: true,
      sameSite: 'lax',
      secure: isHttps,
      maxAge: TRIP_LIFETIME / SECOND,
    });
    reply.header('set-cookie', cookie);
    return { url };
  }

  @Route(endpoints.finish)
  async finish(
    @Input() { body, peer, reply }: Call<typeof endpoints.finish>,
  ): Promise<SingleSignOnOutcome> {
    const answer = new URLSearchParams(body.answer);
    const { session, next } = await this.singleSignOn.finish(
      answer,
      this.browserSecret(reply),
      peer,
    );
    if (!session) return { outcome: 'approved' };
    await this.delivery.deliver(reply, session);
    return { outcome: 'signed-in', next };
  }

  @Route(endpoints.settings)
  get(): Promise<SingleSignOnSettings> {
    return this.settings.get();
  }

  @Route(endpoints.save)
  save(@Input() { scope, body }: Call<typeof endpoints.save>): Promise<SingleSignOnSettings> {
    return this.settings.save(scope, body);
  }

  @Route(endpoints.remove)
  remove(@Input() { scope }: Call<typeof endpoints.remove>): Promise<void> {
    return this.settings.remove(scope);
  }

  private get cookieName(): string {
    return `${this.config.isHttps ? '__Host-' : ''}parapet_single_sign_on`;
  }

  private browserSecret({ request }: FastifyReply): string {
    return parse(request.headers.cookie ?? '')[this.cookieName] ?? '';
  }
}
