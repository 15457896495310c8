import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { formatBytes } from '@parapet/core';
import { peek } from '@parapet/engines';
import { DECODERS, encodingOf } from './body';
import { codeOf, OutboundFailure } from './failure';

export interface SavedBody {
  path: string;
  sha256: string;
}

/** Decodes a body into a file as it arrives. The limit holds both before and after decoding. */
export async function saveBody(
  response: IncomingMessage,
  maxBytes: number,
  path: string,
): Promise<SavedBody> {
  const tooLarge = `The response is larger than ${formatBytes(maxBytes)}`;
  if (Number(response.headers['content-length']) > maxBytes)
    throw new OutboundFailure('refused', tooLarge);

  async function* limited(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of chunks) {
      if ((size += chunk.length) > maxBytes) throw new OutboundFailure('refused', tooLarge);
      yield chunk;
    }
  }
  const digest = createHash('sha256');
  async function* hashed(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      digest.update(chunk);
      yield chunk;
    }
  }

  const { head, whole } = await peek(response, 2);
  const encoding = head.length > 0 ? encodingOf(response) : 'identity';
  const decoder = encoding === 'identity' ? new PassThrough() : DECODERS.get(encoding)?.(head);
  if (!decoder) throw new OutboundFailure('malformed', 'The response has an unknown encoding');
  try {
    await pipeline(limited(whole), decoder, limited, hashed, createWriteStream(path));
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOSPC') throw new OutboundFailure('refused', "The data folder's disk is full");
    if (!/^(?:Z_|ERR__)/.test(code)) throw error;
    throw new OutboundFailure('malformed', `The response's ${encoding} is damaged or cut short`);
  }
  return { path, sha256: digest.digest('hex') };
}
