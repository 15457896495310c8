import PostalMime, { type Address } from 'postal-mime';
import { htmlText } from '../../../intel/html-text';
import { decodeText, utf16Order } from '../../../text/encoding';
import { DamagedFile } from '../../../text/read-report';
import type { Notes, SampleFile } from '../../analyser';
import { noteMail, type Mail } from './mail';

const addressesOf = (list: Address[] = []): string[] =>
  list.flatMap((one) => one.group ?? [one]).flatMap(({ address }) => address || []);

/** Without what an editor or PowerShell did to it on saving. */
function asSent(bytes: Buffer): Buffer {
  if (utf16Order(bytes.subarray(0, 512)))
    return asSent(Buffer.from(decodeText(bytes).replaceAll('\0', '')));
  if (!bytes.includes('\n') && bytes.includes('\r'))
    return asSent(Buffer.from(bytes.map((byte) => (byte === 13 ? 10 : byte))));
  const lead = /^(?:\xef\xbb\xbf)?[\r\n]*/.exec(bytes.toString('latin1', 0, 512))?.[0] ?? '';
  return bytes.subarray(lead.length);
}

export async function readEml(bytes: Buffer): Promise<Mail> {
  // A forwarded mail is a file of its own, so that it is judged by its own headers.
  const email = await PostalMime.parse(asSent(bytes), { forceRfc822Attachments: true }).catch(
    (error: unknown) => {
      throw new DamagedFile(`The mail cannot be read: ${(error as Error).message}`);
    },
  );
  const html = email.html ?? '';
  return {
    headers: email.headers,
    from: { name: email.from?.name ?? '', address: email.from?.address ?? '' },
    to: addressesOf(email.to),
    replyTo: addressesOf(email.replyTo),
    subject: email.subject ?? '',
    date: email.date,
    text: email.text?.trim() || htmlText(html).trim(),
    html,
    links: [],
    attachments: email.attachments.map(({ filename, mimeType, content }, index) => ({
      name: filename || `attachment-${index + 1}${mimeType === 'message/rfc822' ? '.eml' : ''}`,
      bytes:
        typeof content === 'string' ? Buffer.from(content) : Buffer.from(new Uint8Array(content)),
    })),
  };
}

export async function analyseEml({ bytes }: SampleFile, notes: Notes): Promise<void> {
  const mail = await readEml(bytes);
  noteMail(mail, notes);
  const type = mail.headers.find(({ key }) => key === 'content-type')?.value ?? '';
  if (/^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)/i.test(type))
    notes.stoppedShort('blocked', 'Its content is wrapped in S/MIME or encrypted with PGP.');
}
