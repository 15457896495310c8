import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_LINE_BYTES, readLines } from './lines';
import { DamagedFile, ReadReport } from './read-report';

async function read(bytes, chunkSize = bytes.length) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkSize)
    chunks.push(bytes.subarray(at, at + chunkSize));
  const report = new ReadReport();
  const lines = [];
  for await (const block of readLines(chunks, report)) {
    expect(block.firstLine).toBe(lines.length + 1);
    lines.push(...block.lines);
  }
  return { lines, warnings: report.warnings() };
}

const LINES = ['first line', 'café – €5', '', 'last line'];
const TEXT = `${LINES.join('\n')}\n`;
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('reading lines', () => {
  it.each([
    ['as UTF-8', Buffer.from(TEXT)],
    ['with a byte order mark', Buffer.from(`\ufeff${TEXT}`)],
    ['with CRLF', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
    ['with CR', Buffer.from(TEXT.replaceAll('\n', '\r'))],
    ['with no final newline', Buffer.from(TEXT.trimEnd())],
    ['as UTF-16LE', utf16(`\ufeff${TEXT}`)],
    ['as UTF-16BE', utf16(`\ufeff${TEXT}`).swap16()],
    ['as UTF-16LE with no mark', utf16(TEXT)],
    ['as UTF-16BE with no mark', utf16(TEXT).swap16()],
    ['as Windows-1252', Buffer.from(TEXT.replace('–', '\x96').replace('€', '\x80'), 'latin1')],
    ['gzipped', gzipSync(TEXT)],
    ['as gzipped UTF-16', gzipSync(utf16(TEXT))],
    ['as two gzip members', Buffer.concat([gzipSync(TEXT.slice(0, 5)), gzipSync(TEXT.slice(5))])],
    ['gzipped and padded with zeros', Buffer.concat([gzipSync(TEXT), Buffer.alloc(100)])],
  ])('gives the same for a file saved %s, however it arrives', async (_, bytes) => {
    for (const chunkSize of [1, 7, bytes.length]) {
      expect(await read(bytes, chunkSize)).toEqual({ lines: LINES, warnings: [] });
    }
  });

  it('reads one Latin-1 line without garbling the UTF-8 lines around it', async () => {
    const mixed = Buffer.concat([Buffer.from('né\n', 'latin1'), Buffer.from('né\n')]);
    expect((await read(mixed)).lines).toEqual(['né', 'né']);
  });

  it('keeps every line whole wherever the chunks of a long file end', async () => {
    const line = fc.stringMatching(/^[a-zé日 ]{1,60}$/);
    await fc.assert(
      fc.asyncProperty(
        fc.array(line, { minLength: 1 }),
        fc.integer({ min: 500, max: 100_000 }),
        async (some, chunkSize) => {
          const text = Array(5000).fill(some.join('\n')).join('\n');
          expect((await read(Buffer.from(text), chunkSize)).lines.join('\n')).toBe(text);
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });

  it('skips a line over the limit by its number, and carries on', async () => {
    const longest = 'x'.repeat(MAX_LINE_BYTES);
    const { lines, warnings } = await read(Buffer.from(`${longest}\n${longest}x\nafter`));
    expect(lines.map((line) => line.length)).toEqual([MAX_LINE_BYTES, 0, 5]);
    expect(warnings).toEqual(['Line 2 was skipped: it is longer than the limit of 4 MB.']);
  });

  it('keeps the whole lines of a gzip file that is cut short, and says so', async () => {
    const stored = gzipSync(TEXT, { level: 0 });
    expect(await read(stored.subarray(0, stored.indexOf('t line\n', 30)))).toEqual({
      lines: LINES.slice(0, 3),
      warnings: [
        'The gzip file is cut short. What came before the cut was read.',
        'Line 4 was skipped: the file ends in the middle of it.',
      ],
    });
  });

  it('refuses a gzip file whose checksum is wrong', async () => {
    const packed = gzipSync(TEXT);
    packed[packed.length - 6] ^= 1;
    await expect(read(packed)).rejects.toThrow(DamagedFile);
  });
});
