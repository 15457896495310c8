import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

const CHUNK_BYTES = 256 * 1024;

/**
 * A file in chunks that are each good only until the next, which is enough for the readers of captures.
 * One buffer stays in the processor's cache, and leaves nothing to collect. It blocks: not for the server.
 */
export async function* lentBytes(path: string, chunkBytes = CHUNK_BYTES): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(chunkBytes);
  const descriptor = openSync(path, 'r');
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0; await setImmediate()) {
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}
