import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { messageOf, QueryError } from '@parapet/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Log } from '../config/log';
import { Refusal } from './refusal';

export const PROBLEM_TYPE = 'application/problem+json';

/** Fit for a log: without the query, and without a token that is part of the path. */
export function pathOf({ url, routeOptions }: FastifyRequest): string {
  return routeOptions.url?.includes(':token') ? routeOptions.url : url.replace(/\?.*/s, '');
}

/** The caller left or the server is stopping. An abort that has another cause is a failure. */
const isCalledOff = (error: unknown): boolean =>
  error instanceof Error &&
  error.name === 'AbortError' &&
  (error.cause === undefined || isCalledOff(error.cause));

function toRefusal(error: unknown, request: FastifyRequest): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof QueryError) return Refusal.badQuery(error);
  // The stores close after the listener, under whatever requests it cut off.
  if (isCalledOff(error) || !request.server.server.listening) {
    return new Refusal(503, 'interrupted', 'The request was interrupted. Try again.');
  }
  // What Nest and Fastify refuse before any handler runs.
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : ((error as { statusCode?: number } | null)?.statusCode ?? 500);
  if (status === 404) return Refusal.notFound(`route ${request.method} ${pathOf(request)}`);
  return status < 500 ? new Refusal(status, 'bad_request', messageOf(error)) : null;
}

export function sendProblem(log: Log, error: unknown, reply: FastifyReply): void {
  const { request } = reply;
  let refusal = toRefusal(error, request);
  if (!refusal) {
    log.error({ err: error, method: request.method, path: pathOf(request) }, 'A request failed');
    refusal = new Refusal(500, 'internal', "The server failed; the cause is in the server's log");
  }
  if (refusal.status === 401) reply.header('www-authenticate', 'Bearer');
  reply
    .headers(refusal.headers)
    .status(refusal.status)
    .type(PROBLEM_TYPE)
    .send(refusal.toProblem());
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(this.log, error, host.switchToHttp().getResponse());
  }
}
