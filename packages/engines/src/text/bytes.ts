export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export interface Peeked {
  head: Buffer;
  /** Still begins with the head. */
  whole: AsyncGenerator<Uint8Array>;
  /** Lets go of the source, for when `whole` is never started. */
  close: () => Promise<unknown>;
}

/** Looks at the first `length` bytes, or all there are. */
export async function peek(source: ByteSource, length: number): Promise<Peeked> {
  const rest = (async function* () {
    yield* source;
  })();
  const taken: Uint8Array[] = [];
  for (let size = 0; size < length;) {
    const next = await rest.next();
    if (next.done) break;
    taken.push(next.value);
    size += next.value.length;
  }
  const start = Buffer.concat(taken);
  async function* whole(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return { head: start.subarray(0, length), whole: whole(), close: () => rest.return() };
}
