import { ReadReport, readLines } from '@parapet/engines';
import { createReadStream } from 'node:fs';

const MAX_BYTES = 256_000;
const TOO_LARGE = 'it is larger than the limit of 256 kB';

async function* limited(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(TOO_LARGE);
    yield chunk;
  }
}

/** The text of a small file however it was saved, without its last line end. */
export async function readSmallText(file: string): Promise<string> {
  const report = new ReadReport();
  const source = limited(file === '-' ? process.stdin : createReadStream(file));
  let text = '';
  for await (const { lines } of readLines(source, report)) {
    text += lines.map((line) => `${line}\n`).join('');
    if (text.length > MAX_BYTES) throw new Error(TOO_LARGE);
  }
  const [warning] = report.warnings();
  if (warning) throw new Error(warning);
  return text.replace(/\n+$/, '');
}

export async function readSettingFile(file: string): Promise<string> {
  const text = await readSmallText(file);
  if (!text.trim()) throw new Error('it is empty');
  return text;
}
