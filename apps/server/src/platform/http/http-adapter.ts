import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Log } from '../config/log';
import { pathOf, sendProblem } from './problem.filter';

const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; '),
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

// Room for the longest query, percent-encoded, in a request's address.
const MAX_HEADER_BYTES = 128 * 1024;

function cachePolicy({ request, statusCode }: FastifyReply): string {
  const hasHashedName = request.url.startsWith('/assets/') && statusCode < 400;
  return hasHashedName ? 'public, max-age=31536000, immutable' : 'no-store';
}

export function createHttpAdapter(log: Log): FastifyAdapter {
  const adapter = new FastifyAdapter({
    http: { maxHeaderSize: MAX_HEADER_BYTES },
    forceCloseConnections: true,
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) =>
      sendProblem(log, error, reply),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  // Bodies stay unread until the guard has let the caller in.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', (_request, _body, done) => done(null));
  fastify.addHook('onSend', (_request, reply, _payload, done) => {
    reply.headers(SECURITY_HEADERS).header('cache-control', cachePolicy(reply));
    done();
  });
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const ms = Math.round(elapsedTime);
    log.debug({ method: request.method, path: pathOf(request), status, ms }, 'Answered');
    done();
  });
  return adapter;
}
