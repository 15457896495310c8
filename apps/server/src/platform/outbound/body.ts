import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import * as zlib from 'node:zlib';
import { formatBytes } from '@parapet/core';
import { codeOf } from './failure';

/** A body is whole or absent, so that nobody draws conclusions from part of one. */
export type Body = { bytes: Buffer } | { fault: 'too-large' | 'bad-encoding'; message: string };

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const gunzip: Decoder = promisify(zlib.gunzip);
const inflate: Decoder = promisify(zlib.inflate);
const inflateRaw: Decoder = promisify(zlib.inflateRaw);

const hasZlibHeader = (bytes: Buffer): boolean =>
  bytes.length > 1 && (bytes.readUInt8(0) & 0x0f) === 8 && bytes.readUInt16BE(0) % 31 === 0;

const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['br', promisify(zlib.brotliDecompress)],
  // Servers disagree on whether "deflate" has zlib's header.
  ['deflate', (bytes, options) => (hasZlibHeader(bytes) ? inflate : inflateRaw)(bytes, options)],
]);

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';

/** Reads and decodes a body. The limit holds both before and after decoding. */
export async function readBody(response: IncomingMessage, maxBytes: number): Promise<Body> {
  const tooLarge = (): Body => ({
    fault: 'too-large',
    message: `The response is larger than ${formatBytes(maxBytes)}`,
  });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) return tooLarge();
    chunks.push(chunk);
  }

  const bytes = Buffer.concat(chunks);
  const encoding = response.headers['content-encoding']?.toLowerCase() || 'identity';
  if (size === 0 || encoding === 'identity') return { bytes };
  const decode = DECODERS.get(encoding);
  if (!decode) return { fault: 'bad-encoding', message: 'The response has an unknown encoding' };
  try {
    return { bytes: await decode(bytes, { maxOutputLength: maxBytes }) };
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return tooLarge();
    return { fault: 'bad-encoding', message: `The response claims to be ${encoding} but is not` };
  }
}
