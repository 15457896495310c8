import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { fileReportSchema, summaryOf, verdictOf } from '@parapet/core';
import { tarOf, zipOf } from '@parapet/testkit/archives';
import { describe, expect, it } from 'vitest';
import { analyseSample, detectType, fileOfSample, stringsOf } from '.';
import { isoOf, lockedZipOf, programOf } from './samples.fixture';

const analyse = (name, content, options = {}) =>
  analyseSample({ name, bytes: Buffer.from(content) }, options);
const reasonsOf = (reports) =>
  reports.flatMap(({ reasons }) => reasons.map(({ id, severity }) => `${id} ${severity}`));
const wide = (text) => Buffer.from(text, 'utf16le');
const WALLET = '1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa';
const MAIL = 'From: a@example.com\r\nSubject: Hello\r\n\r\nText';

describe('the type', () => {
  it.each([
    ['pe', 'a.pdf', programOf()],
    ['pdf', 'a', 'padding\n%PDF-1.7\n'],
    ['ooxml', 'a.zip', zipOf({ 'word/document.xml': '', '[Content_Types].xml': '' })],
    ['zip', 'a.docx', zipOf({ 'a/[Content_Types].xml': '' })],
    ['eml', 'a.txt', MAIL],
    ['eml', 'a', `\uFEFF${MAIL}`],
    ['eml', 'a', wide(`\uFEFF${MAIL}`)],
    ['script', 'a.ps1', wide('\uFEFFGet-Date')],
    ['script', 'a', '#!/bin/sh\n'],
    [
      'text',
      'a',
      'MZ is a code for Mozambique, and this text is long enough to hold a DOS header.',
    ],
    ['text', 'a', 'Subject: one header is no mail\n'],
    ['script', 'a', '#!/bin/sh\nexit\n\0\x01\x02\x03'],
    ['pdf', 'a.js', '%PDF-1.7\n'],
    ['data', 'a', Buffer.from([1, 2, 3, 0, 0, 0, 0, 4])],
    ['empty', 'a.exe', ''],
  ])('is %s for case %#, named %s', (type, name, content) => {
    expect(detectType({ name, bytes: Buffer.from(content) }).type).toBe(type);
  });

  it.each([
    ['setup.exe', programOf(), []],
    ['invoice.PDF', programOf(), ['name.mismatch medium']],
    ['invoice.pdf   .exe', programOf(), ['name.double-ending medium']],
    ['invoice\u202efdp.exe', programOf(), ['name.reversed medium']],
    ['photo.png', 'only text', ['name.mismatch low']],
  ])('is held against the name %j', async (name, content, reasons) => {
    expect(reasonsOf(await analyse(name, content))).toEqual(reasons);
  });
});

describe('any file', () => {
  it('has its hashes and entropy, and a clean verdict names the steps behind it', async () => {
    const reports = await analyse('a.bin', 'abc', { yara: { scan: () => [] } });
    expect(fileReportSchema.parse(reports[0])).toMatchObject({
      md5: '900150983cd24fb0d6963f7d28e17f72',
      sha1: 'a9993e364706816aba3e25717850c26c9cd0d89d',
      sha256: 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
      entropy: 1.585,
    });
    expect(summaryOf(reports)).toMatch(/^Nothing found by File type, .*Indicators and YARA$/);
  });

  it('gives its strings and indicators in both encodings, with their offsets', async () => {
    const bytes = Buffer.concat([
      Buffer.from('\x01see http://a.example.com/x\0\0.note.gnu.property\0libc.so\0\0'),
      wide(`pay ${WALLET} 203.0.113.7\0`),
      Buffer.from(`\0${WALLET.replace(/a$/, 'b')}\x00203.0.113.7`),
    ]);
    const [{ values }] = await analyse('a', bytes);
    expect(values).toMatchObject([
      { type: 'url', value: 'http://a.example.com/x', offset: 5, encoding: 'ascii' },
      { type: 'wallet', offset: bytes.indexOf(wide(WALLET)), encoding: 'utf-16' },
      { type: 'ipv4', value: '203.0.113.7', count: 2 },
    ]);
    expect(stringsOf(bytes, { contains: '113.7', limit: 1 })).toEqual({
      total: 2,
      strings: [
        {
          offset: bytes.indexOf(wide('pay')),
          encoding: 'utf-16',
          text: `pay ${WALLET} 203.0.113.7`,
        },
      ],
    });
  });

  it('is not clean with more indicators than are kept, unless all were looked up', async () => {
    const [text, limits] = ['one.example.com two.example.com bad.example.com', { values: 1 }];
    expect(verdictOf(await analyse('a', text, { limits }))).toBe('inconclusive');
    const listedBy = (value) => (value.startsWith('bad') ? ['list'] : []);
    const [{ values }] = await analyse('a', text, { limits, listedBy });
    expect(values.map((value) => value.listedBy)).toEqual([[], ['list']]);
  });

  it('takes its verdict from a YARA match, and is inconclusive if the scan fails', async () => {
    const match = { rule: 'Marker', ruleId: 'marker', severity: 'high', tags: [] };
    expect(summaryOf(await analyse('a', 'x', { yara: { scan: () => [match] } }))).toBe(
      'Malicious: Matches the YARA rule Marker',
    );
    const scan = () => Promise.reject(new Error('Out of memory'));
    expect(summaryOf(await analyse('a', 'x', { yara: { scan } }))).toBe(
      'Inconclusive: YARA did not finish. Out of memory',
    );
  });
});

describe('an archive', () => {
  it('unpacks into a tree, whose files can be had again by their index', async () => {
    const inner = tarOf({ 'disc.iso': isoOf('DOCS', 'A.TXT', 'deep'), 'b.txt': 'beside' });
    const sample = { name: 'a.zip', bytes: zipOf({ 'in.tgz': gzipSync(inner), 'c.txt': 'last' }) };
    const reports = await analyseSample(sample);
    expect(reports.map(({ parent, name, type }) => [parent, name, type])).toEqual([
      [null, 'a.zip', 'zip'],
      [0, 'in.tgz', 'gzip'],
      [1, 'in.tar', 'tar'],
      [2, 'disc.iso', 'iso'],
      [3, 'DOCS/A.TXT', 'text'],
      [2, 'b.txt', 'text'],
      [0, 'c.txt', 'text'],
    ]);
    expect(verdictOf(reports)).toBe('clean');
    expect(String((await fileOfSample(sample, 4)).bytes)).toBe('deep');
    expect(await fileOfSample(sample, 7)).toBeUndefined();
  });

  it.each([true, false])('opens with a known password only (old cipher: %s)', async (old) => {
    const sha1 = createHash('sha1').update('inside').digest('hex');
    const customary = await lockedZipOf({ 'a.txt': 'inside' }, 'infected', old);
    expect((await analyse('a.zip', customary, { password: 'other' }))[1]).toMatchObject({ sha1 });
    const locked = await lockedZipOf({ 'a.txt': 'inside' }, 'other', old);
    expect(summaryOf(await analyse('a.zip', locked))).toMatch(/^Inconclusive: .*a\.txt.*encrypted/);
    expect((await analyse('a.zip', locked, { password: 'other' }))[1]).toMatchObject({ sha1 });
  });

  it('is judged by the names in it even when locked', async () => {
    const locked = await lockedZipOf({ 'invoice.pdf.exe': 'x' }, 'other');
    expect(reasonsOf(await analyse('a.zip', locked))).toEqual(['name.double-ending medium']);
    expect(reasonsOf(await analyse('a.zip', zipOf({ '../a': 'x' })))).toEqual([
      'archive.escapes medium',
    ]);
  });

  it('is found behind a picture, and after the sections of a program', async () => {
    for (const front of [Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), programOf()]) {
      const reports = await analyse('a', Buffer.concat([front, zipOf({ 'hidden.txt': 'x' })]));
      expect(reports.at(-1).name).toBe('hidden.txt');
    }
  });

  const understated = zipOf({ a: Buffer.alloc(5000) });
  for (const at of [22, understated.indexOf('PK\x01\x02') + 24]) understated.writeUInt32LE(10, at);
  it.each([
    [/nested only 1 deep/, zipOf({ a: zipOf({ b: 'x' }) }), { depth: 1 }],
    [/limit of 2 files/, zipOf({ a: 'x', b: 'x', c: 'x' }), { files: 2 }],
    [
      /unpacks to more than/,
      zipOf({ a: Buffer.alloc(600), b: Buffer.alloc(600) }),
      { bytes: 1000 },
    ],
    [/unpacks to more than/, gzipSync(Buffer.alloc(5000)), { bytes: 1000 }],
    [/unpacks to more than|damaged/, understated, { bytes: 1000 }],
    [/cut short/, zipOf({ a: 'x' }).subarray(0, 40), {}],
    [/cut short/, gzipSync('some text').subarray(0, 15), {}],
    [/cannot open this kind.*7-Zip/, Buffer.from('7z\xbc\xaf\x27\x1c', 'latin1'), {}],
  ])('is inconclusive when it says %s', async (cause, bytes, limits) => {
    const reports = await analyse('a', bytes, { limits });
    expect(verdictOf(reports)).toBe('inconclusive');
    expect(summaryOf(reports)).toMatch(cause);
  });
});
