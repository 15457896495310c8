import { generateKeyPairSync, randomUUID, type JsonWebKey } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ApiClient } from '@parapet/api-client';
import { api, SINGLE_SIGN_ON_PATH, type SentBody } from '@parapet/core';
import Provider, { type Adapter, type AdapterPayload, type Configuration } from 'oidc-provider';

export const CLIENT = { clientId: 'parapet', clientSecret: 'client secret/for+tests:only' };

const SCOPES = 'openid profile email';
const LIFETIME_SECONDS = 600;
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Identity provider</title>
<link rel="icon" href="data:,"><form><label>Account <input name="account"></label>
<button>Continue</button></form></html>`;

type Settings = SentBody<typeof api.singleSignOn.save>;

export interface ProviderOptions {
  /** By default they come from userinfo, as the standard has it. */
  claimsInIdToken?: boolean;
}

const newSigningKey = (): JsonWebKey => ({
  ...generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' }),
  kid: 'signing',
});

// The library's own store is shared by all providers, and warns each time that it is used.
function newStore(): Adapter {
  const items = new Map<string, AdapterPayload>();
  const findBy = (field: 'uid' | 'userCode') => async (value: string) =>
    [...items.values()].find((item) => item[field] === value);
  return {
    upsert: async (id, item) => void items.set(id, item),
    find: async (id) => items.get(id),
    findByUid: findBy('uid'),
    findByUserCode: findBy('userCode'),
    consume: async (id) => void items.set(id, { ...items.get(id), consumed: true }),
    destroy: async (id) => void items.delete(id),
    async revokeByGrantId(grantId) {
      for (const [id, item] of items) if (item.grantId === grantId) items.delete(id);
    },
  };
}

/** A real OpenID provider on loopback, whose login page asks only for an account's subject. */
export class IdentityProvider {
  /** Claims by subject. The username is the subject, unless it is given. */
  readonly people = new Map<string, { amr?: string[]; [claim: string]: unknown }>();
  /** JSON to send in place of the provider's own answer, by path. */
  readonly overrides = new Map<string, unknown>();
  issuer = '';
  private readonly server = createServer();

  async start(parapetUrl: string, options: ProviderOptions): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.issuer = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    const provider = new Provider(this.issuer, this.configuration(parapetUrl, options));
    const serve = provider.callback();
    this.server.on('request', (request, response) => {
      const { pathname } = new URL(request.url ?? '', this.issuer);
      if (this.overrides.has(pathname)) {
        response.setHeader('content-type', 'application/json');
        response.end(JSON.stringify(this.overrides.get(pathname)));
      } else if (pathname.startsWith('/interaction/')) void this.logIn(provider, request, response);
      else void serve(request, response);
    });
  }

  async stop(): Promise<void> {
    if (!this.server.listening) return;
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  /** Sets Parapet up with `viewers`, `analysts` and `admins` mapped in the client's organisation. */
  async connect(client: ApiClient, changes: Partial<Settings> = {}): Promise<void> {
    const organisationId = (await client.call(api.session.get)).organisation.id;
    const mappings: Settings['mappings'] = [
      { group: 'viewers', organisationId, role: 'viewer', clearance: 'unclassified' },
      { group: 'analysts', organisationId, role: 'analyst', clearance: 'confidential' },
      { group: 'admins', organisationId, role: 'admin', clearance: 'secret' },
    ];
    const body = { ...CLIENT, issuer: this.issuer, mappings, ...changes };
    await client.call(api.singleSignOn.save, { body });
  }

  private configuration(parapetUrl: string, { claimsInIdToken }: ProviderOptions): Configuration {
    const lasting = ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'];
    return {
      adapter: () => newStore(),
      clients: [
        {
          client_id: CLIENT.clientId,
          client_secret: CLIENT.clientSecret,
          redirect_uris: [parapetUrl + SINGLE_SIGN_ON_PATH],
        },
      ],
      jwks: { keys: [newSigningKey()] },
      cookies: { keys: [randomUUID()] },
      claims: {
        openid: ['sub', 'amr'],
        profile: ['preferred_username', 'groups'],
        email: ['email'],
      },
      conformIdTokenClaims: !claimsInIdToken,
      pkce: { required: () => true },
      ttl: Object.fromEntries(lasting.map((kind) => [kind, LIFETIME_SECONDS])),
      // The library's own pages fetch a font from the internet.
      features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
      renderError: (context, problem) => void (context.body = problem),
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ preferred_username: sub, ...this.people.get(sub), sub }),
      }),
    };
  }

  /** An account that does not exist stands for a user who cancels. */
  private async logIn(
    provider: Provider,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const accountId = new URL(request.url ?? '', this.issuer).searchParams.get('account');
    if (accountId === null) {
      response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
      return;
    }
    const person = this.people.get(accountId);
    if (!person) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope(SCOPES);
    await provider.interactionFinished(request, response, {
      login: { accountId, amr: person.amr },
      consent: { grantId: await grant.save() },
    });
  }
}

export async function startIdentityProvider(
  parapetUrl: string,
  options: ProviderOptions = {},
): Promise<IdentityProvider> {
  const provider = new IdentityProvider();
  await provider.start(parapetUrl, options);
  return provider;
}
