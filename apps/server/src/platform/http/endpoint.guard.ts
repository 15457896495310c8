import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { Access } from '@parapet/core';
import type { FastifyReply } from 'fastify';
import { Authenticator } from '../access/authenticator';
import { authorise } from '../access/caller';
import { Config } from '../config/config';
import { readInput, requestedOrganisation } from './request-input';
import { endpointOf, type RoutedRequest } from './route';
import { refuseOtherSites } from './same-origin';

const MAX_USER_AGENT_LENGTH = 500;

/** Stands before every handler, so one that declares no endpoint is never reached. */
@Injectable()
export class EndpointGuard implements CanActivate {
  constructor(
    private readonly config: Config,
    private readonly authenticator: Authenticator,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const endpoint = endpointOf(context);
    const http = context.switchToHttp();
    const request = http.getRequest<RoutedRequest>();
    if (endpoint.method !== 'GET') refuseOtherSites(this.config, request.headers);
    const userAgent = request.headers['user-agent']?.slice(0, MAX_USER_AGENT_LENGTH) ?? '';
    request.call = {
      ...(await this.admit(endpoint.access, request)),
      ...(await readInput(endpoint, request)),
      peer: { ipAddress: request.ip, userAgent },
      reply: http.getResponse<FastifyReply>(),
    };
    return true;
  }

  private async admit(access: Access, { headers, ip }: RoutedRequest): Promise<object> {
    if (access === 'public') return {};
    const caller = await this.authenticator.identify(headers);
    const organisation = requestedOrganisation(headers);
    return { caller, scope: authorise(caller, access, { organisation, ipAddress: ip }) };
  }
}
