import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const NOT_A_PAGE = /^\/(api|assets)(\/|\?|$)/;

/** Serves the built web console. Any other page's path gets its start page, which does the routing. */
export async function serveWebConsole(fastify: FastifyInstance, root: string): Promise<void> {
  if (!existsSync(join(root, 'index.html'))) return;
  await fastify.register(fastifyStatic, {
    root,
    wildcard: false,
    preCompressed: true,
    cacheControl: false,
  });
  // Its own small program, so that visitors do not load the console.
  fastify.get('/status/*', (_request, reply) => reply.sendFile('status.html'));
  fastify.get('/*', (request, reply) =>
    NOT_A_PAGE.test(request.url) ? reply.callNotFound() : reply.sendFile('index.html'),
  );
}
