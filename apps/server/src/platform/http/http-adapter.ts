import { FastifyAdapter } from '@nestjs/platform-fastify';
import { api, VERSION_HEADER } from '@parapet/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Config } from '../config/config';
import type { Log } from '../config/log';
import { VERSION } from '../config/version';
import { pathOf, sendProblem } from './problem.filter';
import { refuseOtherHosts } from './same-origin';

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

const HTTPS_ONLY = { 'strict-transport-security': 'max-age=31536000' };

// Room for the longest query, percent-encoded, in a request's address.
const MAX_HEADER_BYTES = 128 * 1024;

function cachePolicy({ request, statusCode }: FastifyReply): string {
  const hasHashedName = request.url.startsWith('/assets/') && statusCode < 400;
  return hasHashedName ? 'public, max-age=31536000, immutable' : 'no-store';
}

export function createHttpAdapter(config: Config, log: Log): FastifyAdapter {
  const limits = { maxHeaderSize: MAX_HEADER_BYTES };
  const headers = {
    ...SECURITY_HEADERS,
    ...(config.isHttps && HTTPS_ONLY),
    [VERSION_HEADER]: VERSION,
  };
  const adapter = new FastifyAdapter({
    ...(config.tls ? { https: { ...limits, ...config.tls } } : { http: limits }),
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    forceCloseConnections: true,
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) =>
      sendProblem(log, error, reply),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  // Bodies stay unread until the guard has let the caller in.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', (_request, _body, done) => done(null));
  fastify.addHook('onRequest', async (request) => {
    // Load balancers and container probes ask by whatever name they have.
    if (request.url !== api.system.health.path) refuseOtherHosts(config, request.headers);
  });
  fastify.addHook('onSend', (_request, reply, _payload, done) => {
    // A handler may have loosened one, as that of an image for other sites must.
    for (const [name, value] of Object.entries({ ...headers, 'cache-control': cachePolicy(reply) }))
      if (!reply.hasHeader(name)) reply.header(name, value);
    done();
  });
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const ms = Math.round(elapsedTime);
    log.debug({ method: request.method, path: pathOf(request), status, ms }, 'Answered');
    done();
  });
  return adapter;
}
