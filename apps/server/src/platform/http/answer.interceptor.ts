import type { CallHandler, ExecutionContext, NestInterceptor } from '@nestjs/common';
import { isList, type Page } from '@parapet/core';
import type { FastifyReply } from 'fastify';
import { map, type Observable } from 'rxjs';
import { endpointOf } from './route';

function describePage(reply: FastifyReply, { total, next }: Page<unknown>): void {
  reply.header('x-total-count', total);
  if (!next) return;
  const url = new URL(reply.request.url, 'http://localhost');
  url.searchParams.set('cursor', next);
  reply.header('link', `<${url.pathname}${url.search}>; rel="next"`);
}

/** Sends only what the endpoint's schema names, so a stored secret cannot slip into an answer. */
export class AnswerInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const endpoint = endpointOf(context);
    return next.handle().pipe(
      map((answer: unknown) => {
        if (endpoint.download) return answer;
        if (!isList(endpoint)) return endpoint.response?.parse(answer);
        const page = answer as Page<unknown>;
        describePage(context.switchToHttp().getResponse(), page);
        return endpoint.response.parse(page.items);
      }),
    );
  }
}
