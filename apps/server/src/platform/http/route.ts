import {
  applyDecorators,
  createParamDecorator,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type ExecutionContext,
} from '@nestjs/common';
import {
  successStatus,
  type Endpoint,
  type ParamsOf,
  type ParsedBody,
  type ParsedQuery,
} from '@parapet/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../access/caller';
import type { Peer } from '../access/peer';
import type { Scope } from '../database/scope';

const ENDPOINT = Symbol('endpoint');

/** A request that has passed its endpoint's access rule and validation. */
export type Call<E extends Endpoint> = {
  params: ParamsOf<E>;
  query: ParsedQuery<E>;
  body: ParsedBody<E>;
  peer: Peer;
  reply: FastifyReply;
} & (E extends { access: 'public' } ? unknown : { caller: Caller; scope: Scope }) &
  (E extends { upload: true } ? { file: AsyncIterable<Buffer> } : unknown);

export type RoutedRequest = FastifyRequest & { call?: object };

/**
 * Serves an endpoint of the table. The answer is cut down to the endpoint's schema, so a handler
 * may return a row as it is; a list's handler returns a `Page`.
 */
export function Route(endpoint: Endpoint): MethodDecorator {
  return applyDecorators(
    RequestMapping({ path: endpoint.path, method: RequestMethod[endpoint.method] }),
    HttpCode(successStatus(endpoint)),
    SetMetadata(ENDPOINT, endpoint),
  );
}

export function endpointOfHandler(handler: object): Endpoint | undefined {
  return Reflect.getMetadata(ENDPOINT, handler) as Endpoint | undefined;
}

export function endpointOf(context: ExecutionContext): Endpoint {
  const endpoint = endpointOfHandler(context.getHandler());
  if (!endpoint) throw new Error(`${context.getClass().name} has a handler without @Route`);
  return endpoint;
}

/** Gives a handler its `Call`. */
export const Input = createParamDecorator(
  (_: unknown, context) => context.switchToHttp().getRequest<RoutedRequest>().call,
);
