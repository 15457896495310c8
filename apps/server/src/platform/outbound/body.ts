import type { IncomingMessage } from 'node:http';
import type { Transform } from 'node:stream';
import * as zlib from 'node:zlib';
import { formatBytes } from '@parapet/core';

/** Only a whole body has `bytes`, so that nobody takes its `start` for all of it. */
export type Body =
  | { bytes: Buffer }
  | { fault: 'too-large'; message: string; start: Buffer }
  | { fault: 'bad-encoding'; message: string };

const hasZlibHeader = (bytes: Buffer): boolean =>
  bytes.length > 1 && (bytes.readUInt8(0) & 0x0f) === 8 && bytes.readUInt16BE(0) % 31 === 0;

export const DECODERS = new Map<string, (bytes: Buffer) => Transform>([
  ['gzip', () => zlib.createGunzip()],
  ['x-gzip', () => zlib.createGunzip()],
  ['br', () => zlib.createBrotliDecompress()],
  // Servers disagree on whether "deflate" has zlib's header.
  ['deflate', (bytes) => (hasZlibHeader(bytes) ? zlib.createInflate() : zlib.createInflateRaw())],
]);

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';

export const encodingOf = ({ headers }: IncomingMessage): string =>
  headers['content-encoding']?.toLowerCase() || 'identity';

interface Gathered {
  bytes: Buffer;
  whole: boolean;
  error?: Error;
}

/** Stops the stream once it has given more than `maxBytes`. */
function gather(stream: IncomingMessage | Transform, maxBytes: number): Promise<Gathered> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    const finish = (whole: boolean, error?: Error): void =>
      resolve({ bytes: Buffer.concat(chunks.splice(0)).subarray(0, maxBytes), whole, error });
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      if ((size += chunk.length) <= maxBytes) return;
      finish(false);
      stream.destroy();
    });
    stream.on('end', () => finish(true));
    stream.on('error', (error: Error) => finish(false, error));
  });
}

/** Reads and decodes a body. The limit holds both before and after decoding. */
export async function readBody(response: IncomingMessage, maxBytes: number): Promise<Body> {
  const sent = await gather(response, maxBytes);
  if (sent.error) throw sent.error;

  let decoded = sent;
  const encoding = encodingOf(response);
  if (sent.bytes.length > 0 && encoding !== 'identity') {
    const decoder = DECODERS.get(encoding)?.(sent.bytes);
    if (!decoder) return { fault: 'bad-encoding', message: 'The response has an unknown encoding' };
    decoded = await gather(decoder.end(sent.bytes), maxBytes);
    if (decoded.error && sent.whole)
      return { fault: 'bad-encoding', message: `The response claims to be ${encoding} but is not` };
  }
  if (sent.whole && decoded.whole) return { bytes: decoded.bytes };
  const message = `The response is larger than ${formatBytes(maxBytes)}`;
  return { fault: 'too-large', message, start: decoded.bytes };
}
