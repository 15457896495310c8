import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { onTestFinished } from 'vitest';
import type { Reply } from './web-target';
import { webTarget } from './web-target-fixture';

export interface Hook {
  url: string;
  /** Every request, whatever it was answered. */
  posts: { path: string; headers: IncomingHttpHeaders; text: string; json: unknown }[];
  reply: Reply;
}

/** Stands in for a service that takes JSON by POST, until the test ends. */
export async function hookReceiver(): Promise<Hook> {
  const hook: Hook = { url: '', posts: [], reply: {} };
  const target = await webTarget({
    behaviour: (request, response) =>
      void text(request).then((body) => {
        const { url: path = '', headers } = request;
        hook.posts.push({ path, headers, text: body, json: JSON.parse(body || 'null') });
        response
          .writeHead(hook.reply.status ?? 200, hook.reply.headers)
          .end(hook.reply.body ?? 'ok');
      }),
  });
  hook.url = target.url;
  return hook;
}

/** A real SMTP server on loopback, with no TLS, until the test ends. */
export async function mailReceiver(
  options: SMTPServerOptions = {},
): Promise<{ url: string; mails: Email[] }> {
  const mails: Email[] = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, _session, done) {
      buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then((mail) => {
          mails.push(mail);
          done();
        }, done);
    },
    ...options,
  }).on('error', () => {});
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise<void>((closed) => smtp.close(closed)));
  return { url: `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}`, mails };
}
