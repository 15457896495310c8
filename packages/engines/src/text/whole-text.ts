import { formatBytes } from '@parapet/core';
import type { ByteSource } from './bytes';
import { decodeLines, narrowUtf16 } from './encoding';
import { decompress } from './gzip';
import { DamagedFile } from './read-report';

/** Half a document must never pass for all of it. */
export function unpackWhole(source: ByteSource): AsyncGenerator<Uint8Array> {
  return decompress(source, () => {
    throw new DamagedFile('The gzip file is cut short');
  });
}

/** All of a text file, however it was saved. */
export async function wholeText(source: ByteSource, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of narrowUtf16(unpackWhole(source))) {
    size += chunk.length;
    if (size > maxBytes)
      throw new DamagedFile(`A text file may be at most ${formatBytes(maxBytes)}`);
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
