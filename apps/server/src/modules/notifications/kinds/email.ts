import { isIP } from 'node:net';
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
          messageId: `<${id}@${from.split('@')[1]}>`,
        })
        .catch((error: unknown) => Promise.reject(explain(error))),
    );
  },
};
