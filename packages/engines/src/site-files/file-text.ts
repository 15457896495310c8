import { formatBytes } from '@parapet/core';
import type { ByteSource } from '../text/bytes';
import { decodeLines, narrowUtf16 } from '../text/encoding';
import { decompress } from '../text/gzip';
import { DamagedFile } from '../text/read-report';

export const MAX_SITE_TEXT_BYTES = 64_000_000;

const SQLITE_MAGIC = 'SQLite format 3\0';

export const isSqlite = (head: Buffer): boolean =>
  head.toString('latin1', 0, SQLITE_MAGIC.length) === SQLITE_MAGIC;

/** Half a list of sites must never pass for all of it. */
export function unpackWhole(source: ByteSource): AsyncGenerator<Uint8Array> {
  return decompress(source, () => {
    throw new DamagedFile('The gzip file is cut short');
  });
}

/** All of a file of sites, however it was saved. */
export async function siteFileText(source: ByteSource): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of narrowUtf16(unpackWhole(source))) {
    size += chunk.length;
    if (size > MAX_SITE_TEXT_BYTES)
      throw new DamagedFile(`A text file may be at most ${formatBytes(MAX_SITE_TEXT_BYTES)}`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04')
    throw new DamagedFile('This is a workbook or a zip archive. Save the list as CSV');
  return decodeLines(bytes, '\n')
    .join('\n')
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n?/g, '\n');
}
