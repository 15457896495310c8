import type { IncomingHttpHeaders } from 'node:http';
import { lineSchema, TUS_MEDIA_TYPE, TUS_VERSION } from '@parapet/core';
import { Refusal } from '../../../platform/http/refusal';

export interface Announced {
  name: string;
  size: number;
  fingerprint: string | undefined;
}

const nameSchema = lineSchema('File name', 1024);

export function requireVersion(headers: IncomingHttpHeaders): void {
  if (headers['tus-resumable'] === TUS_VERSION) return;
  const message = `This needs the header Tus-Resumable: ${TUS_VERSION}`;
  throw new Refusal(412, 'tus_version', message, {}, { 'tus-version': TUS_VERSION });
}

function byteCount(headers: IncomingHttpHeaders, name: string): number {
  const text = String(headers[name.toLowerCase()]);
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw Refusal.invalid({ [name]: ['Must be a number of bytes'] });
}

function metadataOf(headers: IncomingHttpHeaders): Map<string, string> {
  const pairs = String(headers['upload-metadata'] ?? '').split(',');
  return new Map(
    pairs.map((pair) => {
      const [key = '', value = ''] = pair.trim().split(' ');
      return [key, Buffer.from(value, 'base64').toString()];
    }),
  );
}

export function announcedIn(headers: IncomingHttpHeaders): Announced {
  const size = byteCount(headers, 'Upload-Length');
  const metadata = metadataOf(headers);
  // Uppy calls it `name`.
  const name = nameSchema.safeParse(metadata.get('filename') ?? metadata.get('name'));
  if (!name.success) {
    throw Refusal.invalid({ 'Upload-Metadata': ['Must hold a filename of one line, in base64'] });
  }
  return { name: name.data, size, fingerprint: metadata.get('fingerprint') };
}

export function offsetIn(headers: IncomingHttpHeaders): number {
  if (headers['content-type'] !== TUS_MEDIA_TYPE) {
    throw new Refusal(415, 'wrong_media_type', `The Content-Type must be ${TUS_MEDIA_TYPE}`);
  }
  return byteCount(headers, 'Upload-Offset');
}

export const metadataFor = (name: string): string =>
  `filename ${Buffer.from(name).toString('base64')}`;
