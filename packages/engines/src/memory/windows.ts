import type { DumpFile } from './dump-file';

export const CHUNK_BYTES = 8 * 1024 * 1024;
export const MARGIN_BYTES = 256 * 1024;

/**
 * A chunk of a dump with a margin on each side. What starts in the chunk belongs to it and is seen
 * whole, so nothing is lost or counted twice at a border.
 */
export interface DumpWindow {
  bytes: Buffer;
  /** Of `bytes` in the dump. */
  offset: number;
  /** The chunk's place in `bytes`. */
  from: number;
  to: number;
}

/** Reads the next window while this one is searched. Its bytes last until the next is asked for. */
export async function* windowsOf(file: DumpFile): AsyncGenerator<DumpWindow> {
  const capacity = Math.min(file.size, CHUNK_BYTES + 2 * MARGIN_BYTES);
  let [current, spare] = [Buffer.alloc(capacity), Buffer.alloc(capacity)];
  async function read(start: number, into: Buffer): Promise<DumpWindow | undefined> {
    if (start >= file.size) return undefined;
    const offset = Math.max(0, start - MARGIN_BYTES);
    const end = Math.min(file.size, start + CHUNK_BYTES + MARGIN_BYTES);
    const bytes = await file.fill(into.subarray(0, end - offset), offset);
    const from = start - offset;
    return { bytes, offset, from, to: Math.min(bytes.length, from + CHUNK_BYTES) };
  }
  for (let window = await read(0, current); window;) {
    [current, spare] = [spare, current];
    const next = read(window.offset + window.to, current);
    // Its failure is thrown below, unless the scan has been given up by then.
    next.catch(() => undefined);
    yield window;
    window = await next;
  }
}

/** Where `needle` starts within the window's own chunk. */
export function* placesOf(needle: Buffer, { bytes, from, to }: DumpWindow): Generator<number> {
  const searched = bytes.subarray(0, to + needle.length - 1);
  for (let at = searched.indexOf(needle, from); at >= 0; at = searched.indexOf(needle, at + 1))
    yield at;
}
