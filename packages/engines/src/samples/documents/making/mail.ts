import type { SampleFile } from '../../analyser';
import { compoundFile } from '../office/write-compound-file';
import { wide } from './fields';

export interface MailPlan {
  from: string;
  to?: string;
  subject: string;
  date?: Date;
  /** Whole lines, uppermost first, such as `Received: …` and `Authentication-Results: …`. */
  headers?: string[];
  html: string;
  attachments?: SampleFile[];
}

const headersOf = (plan: MailPlan): string[] => [
  ...(plan.headers ?? []),
  `From: ${plan.from}`,
  `To: ${plan.to ?? 'accounts@firm.example'}`,
  `Subject: ${plan.subject}`,
  `Date: ${(plan.date ?? new Date('2026-01-05T09:00:00Z')).toUTCString()}`,
  'MIME-Version: 1.0',
];

export function emlFile(plan: MailPlan): Buffer {
  const part = (bytes: Buffer, ...headers: string[]): string[] => [
    '--next-part',
    ...headers,
    'Content-Transfer-Encoding: base64',
    '',
    ...(bytes.toString('base64').match(/.{1,76}/g) ?? []),
  ];
  const lines = [
    ...headersOf(plan),
    'Content-Type: multipart/mixed; boundary="next-part"',
    '',
    ...part(Buffer.from(plan.html), 'Content-Type: text/html; charset=utf-8'),
    ...(plan.attachments ?? []).flatMap(({ name, bytes }) =>
      part(
        bytes,
        `Content-Type: ${name.endsWith('.eml') ? 'message/rfc822' : 'application/octet-stream'}`,
        `Content-Disposition: attachment; filename="${name}"`,
      ),
    ),
    '--next-part--',
    '',
  ];
  return Buffer.from(lines.join('\r\n'));
}

export function msgStreams(plan: MailPlan): Record<string, Buffer> {
  const attachments = (plan.attachments ?? []).flatMap(({ name, bytes }, index) => {
    const folder = `__attach_version1.0_#${index.toString(16).padStart(8, '0')}`;
    return [
      [`${folder}/__properties_version1.0`, Buffer.alloc(8)],
      [`${folder}/__substg1.0_3707001F`, wide(name)],
      [`${folder}/__substg1.0_37010102`, bytes],
    ] as const;
  });
  return {
    '__properties_version1.0': Buffer.alloc(32),
    '__substg1.0_001A001F': wide('IPM.Note'),
    '__substg1.0_0037001F': wide(plan.subject),
    '__substg1.0_007D001F': wide(headersOf(plan).join('\r\n')),
    '__substg1.0_10130102': Buffer.from(plan.html),
    ...Object.fromEntries(attachments),
  };
}

export const msgFile = (plan: MailPlan): Buffer => compoundFile(msgStreams(plan));
