import { isIP } from 'node:net';
import { pluralise } from '@parapet/core';
import { hostOf } from '../../../platform/outbound/names';
import { SendFailure, type Sender } from './sender';

const SUBMISSION_PORT = 587;
const TLS_SUBMISSION_PORT = 465;

const CAUSES: Record<string, string> = {
  EAUTH: 'The mail server refused the username or password',
  EENVELOPE: 'The mail server refused the sender or the recipients',
  ETLS: 'The mail server offers no TLS that can be trusted',
  ESOCKET: 'The connection to the mail server, or its TLS, failed',
};

function explain(error: unknown): SendFailure {
  const { code = '', responseCode } = error as { code?: string; responseCode?: number };
  const cause = CAUSES[code] ?? 'The mail server did not take the message';
  const isFinal = responseCode !== undefined && responseCode >= 500;
  return new SendFailure(responseCode ? `${cause} (${responseCode})` : cause, isFinal ? null : 0);
}

function requireEveryRecipient({ rejected = [] }: { rejected?: unknown[] }): void {
  if (rejected.length === 0) return;
  // Trying again would repeat the message to those who have it.
  const refused = pluralise(rejected.length, 'recipient');
  throw new SendFailure(`The mail server refused ${refused}, and took it for the others`, null);
}

export const email: Sender<'email'> = {
  async send({ url, username, password, from, to }, { id, title, text, link }, line) {
    const { createTransport } = await import('nodemailer');
    const server = new URL(url);
    const [host, secure] = [hostOf(server), server.protocol === 'smtps:'];
    const port = Number(server.port) || (secure ? TLS_SUBMISSION_PORT : SUBMISSION_PORT);
    await line.converse(host, port, (connection) =>
      createTransport({
        connection,
        host,
        port,
        secure,
        tls: { servername: isIP(host) ? undefined : host },
        // A password never travels in the clear.
        requireTLS: username !== undefined,
        auth: username ? { user: username, pass: password } : undefined,
      })
        .sendMail({
          from,
          to,
          subject: title,
          text: `${text}\n\n${link}\n`,
          // Keeps out-of-office replies away.
          headers: { 'Auto-Submitted': 'auto-generated' },
          messageId: `<${id}@${from.split('@')[1]}>`,
        })
        .then(requireEveryRecipient, (error: unknown) => Promise.reject(explain(error))),
    );
  },
};
