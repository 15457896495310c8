import { DamagedFile } from '../../text/read-report';

/** A file as its archive lists it. */
export interface PackedFile {
  name: string;
  /** As the archive claims, if it says. */
  size?: number;
  encrypted?: boolean;
  /** Throws `TooLarge` rather than unpack more. */
  read(maxBytes: number): Buffer | Promise<Buffer>;
}

export type ArchiveReader = (
  archive: { name: string; bytes: Buffer },
  passwords: readonly string[],
) => AsyncIterable<PackedFile> | Iterable<PackedFile>;

export class TooLarge extends DamagedFile {}

/** The file is sound, but Parapet cannot look inside. */
export class Sealed extends DamagedFile {}

export async function gathered(
  chunks: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw new TooLarge();
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}
