import { Injectable } from '@nestjs/common';
import {
  isProtectedAddress,
  SECOND,
  SINGLE_SIGN_ON_PATH,
  type ProviderSettings,
} from '@parapet/core';
import type * as OpenId from 'openid-client';
import { Organisations } from '../../platform/access/organisations';
import { Config } from '../../platform/config/config';
import { Outbound } from '../../platform/outbound/outbound';
import { readClaim, showsSecondFactor, stringsOf, type Claims } from './claims';
import { explainProviderError, providerFailure } from './provider-failure';

const REQUEST_LIMITS = { timeoutMs: 10 * SECOND, maxBytes: 1024 * 1024 };
const NEEDED_ADDRESSES = ['authorization_endpoint', 'token_endpoint', 'jwks_uri'] as const;

export type Provider = ProviderSettings & { clientSecret: string };

/** What ties the provider's answer to the one request that it answers. */
export interface Checks {
  state: string;
  nonce: string;
  codeVerifier: string;
}

/** What the provider vouches for. */
export interface ExternalIdentity {
  externalId: string;
  username: unknown;
  /** Null when the claim is absent. */
  groups: string[] | null;
  secondFactor: boolean;
}

// Most installs never use it, so it is not loaded at the start.
const loadOpenId = (): Promise<typeof OpenId> => import('openid-client');

function checkMetadata(metadata: OpenId.ServerMetadata): void {
  for (const name of [...NEEDED_ADDRESSES, 'userinfo_endpoint'] as const) {
    const address = metadata[name];
    if (address === undefined && name === 'userinfo_endpoint') continue;
    if (!isProtectedAddress(address ?? '')) {
      throw providerFailure(`The identity provider names no https address as its ${name}`);
    }
  }
  if (metadata.response_types_supported?.includes('code') === false) {
    throw providerFailure('The identity provider does not offer the authorisation code flow');
  }
}

/** Speaks OpenID Connect to the provider. Every failure is a `Refusal` in plain words. */
@Injectable()
export class RelyingParty {
  constructor(
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly outbound: Outbound,
  ) {}

  get redirectUri(): string {
    return this.config.publicUrl + SINGLE_SIGN_ON_PATH;
  }

  async discover({ issuer, clientId, clientSecret }: Provider): Promise<OpenId.Configuration> {
    const openId = await loadOpenId();
    const authenticate: OpenId.ClientAuth = (server, ...request) => {
      const takesBasic =
        server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
      const method = takesBasic ? openId.ClientSecretBasic : openId.ClientSecretPost;
      return method(clientSecret)(server, ...request);
    };
    const url = new URL(issuer);
    try {
      const found = await openId.discovery(url, clientId, undefined, authenticate, {
        [openId.customFetch]: (address, request) => this.fetch(address, request),
        execute: [
          // Without this, the library trusts the connection and skips the ID token's signature.
          openId.enableNonRepudiationChecks,
          ...(url.protocol === 'http:' ? [openId.allowInsecureRequests] : []),
        ],
      });
      checkMetadata(found.serverMetadata());
      return found;
    } catch (error) {
      throw explainProviderError(error, 'a discovery document');
    }
  }

  async authorisationUrl(provider: Provider, checks: Checks): Promise<string> {
    const openId = await loadOpenId();
    return openId.buildAuthorizationUrl(await this.discover(provider), {
      redirect_uri: this.redirectUri,
      scope: provider.scopes.join(' '),
      state: checks.state,
      nonce: checks.nonce,
      code_challenge: await openId.calculatePKCECodeChallenge(checks.codeVerifier),
      code_challenge_method: 'S256',
    }).href;
  }

  async identify(
    provider: Provider,
    answer: URLSearchParams,
    checks: Checks,
  ): Promise<ExternalIdentity> {
    const openId = await loadOpenId();
    const found = await this.discover(provider);
    const tokens = await openId
      .authorizationCodeGrant(found, new URL(`${this.redirectUri}?${answer}`), {
        expectedState: checks.state,
        expectedNonce: checks.nonce,
        pkceCodeVerifier: checks.codeVerifier,
      })
      .catch((error: unknown) => {
        throw explainProviderError(error, 'a valid ID token');
      });
    const idToken = tokens.claims();
    if (!idToken) throw providerFailure('The identity provider did not send an ID token');

    const { usernameClaim, groupsClaim } = provider;
    let userInfo: Claims = {};
    const read = (name: string): unknown => readClaim(idToken, name) ?? readClaim(userInfo, name);
    const incomplete = read(usernameClaim) === undefined || read(groupsClaim) === undefined;
    if (incomplete && found.serverMetadata().userinfo_endpoint) {
      userInfo = await openId
        .fetchUserInfo(found, tokens.access_token, idToken.sub)
        .catch((error: unknown) => {
          throw explainProviderError(error, "the user's details");
        });
    }
    const groups = read(groupsClaim);
    return {
      externalId: JSON.stringify([idToken.iss, idToken.sub]),
      username: read(usernameClaim),
      groups: groups === undefined ? null : stringsOf(groups),
      secondFactor: showsSecondFactor(idToken['amr']),
    };
  }

  private async fetch(url: string, request: OpenId.CustomFetchOptions): Promise<Response> {
    const { id } = await this.organisations.operator();
    const { status, headers, body, redirects } = await this.outbound.request(id, {
      ...REQUEST_LIMITS,
      url,
      method: request.method,
      headers: request.headers,
      body: request.body instanceof URLSearchParams ? request.body.toString() : undefined,
    });
    // A redirect could lead from HTTPS to plain HTTP, where anyone may answer with their own keys.
    if (redirects.length > 0) {
      throw providerFailure('The identity provider redirects where it should answer');
    }
    if ('fault' in body) throw providerFailure(body.message);
    return new Response(body.bytes.toString() || null, {
      status,
      headers: Object.entries(headers).map(([name, values = []]): [string, string] => [
        name,
        values.join(', '),
      ]),
    });
  }
}
