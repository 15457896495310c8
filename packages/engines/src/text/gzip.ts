import { createGunzip } from 'node:zlib';
import { peek, type ByteSource } from './bytes';
import { DamagedFile } from './read-report';

// Deflate expands about a thousandfold at most, so this bounds what is held at once.
const FEED_BYTES = 32 * 1024;

/** Unpacks gzip, and passes anything else through. Of a stream cut short, all there is comes out. */
export async function* decompress(
  source: ByteSource,
  onCutShort: () => void,
): AsyncGenerator<Uint8Array> {
  const { head, whole } = await peek(source, 2);
  yield* head[0] === 0x1f && head[1] === 0x8b ? gunzip(whole, onCutShort) : whole;
}

// Fed by hand, because a piped stream that fails drops what it had already unpacked.
async function* gunzip(source: ByteSource, onCutShort: () => void): AsyncGenerator<Uint8Array> {
  const unpacked: Buffer[] = [];
  let settle: (failure?: NodeJS.ErrnoException | null) => void = () => {};
  const stream = createGunzip({ chunkSize: 256 * 1024 })
    .on('data', (chunk: Buffer) => unpacked.push(chunk))
    .on('error', (failure) => settle(failure))
    .on('end', () => settle());
  const step = (start: () => void): Promise<NodeJS.ErrnoException | null | undefined> =>
    new Promise((resolve) => {
      settle = resolve;
      start();
    });
  const damaged = (failure: Error): DamagedFile =>
    new DamagedFile(`The gzip data is damaged (${failure.message}).`);

  try {
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length && !stream.readableEnded; at += FEED_BYTES) {
        const failure = await step(() => stream.write(chunk.subarray(at, at + FEED_BYTES), settle));
        if (failure) throw damaged(failure);
        yield* unpacked.splice(0);
      }
    }
    const failure = stream.readableEnded ? null : await step(() => stream.end());
    yield* unpacked.splice(0);
    if (failure?.code === 'Z_BUF_ERROR') onCutShort();
    else if (failure) throw damaged(failure);
  } finally {
    stream.destroy();
  }
}
