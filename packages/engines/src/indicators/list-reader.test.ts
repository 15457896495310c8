import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { sampleOf } from '../readers/detection';
import { ReadReport } from '../text/read-report';
import { indicatorListReader } from './list-reader';

async function read(file: string | Buffer) {
  const report = new ReadReport();
  const context = { report, zone: 'UTC', now: new Date(0) };
  const entries = [];
  for await (const block of indicatorListReader.read([Buffer.from(file)], context)) {
    entries.push(...block);
  }
  const values = entries.map(({ value }) => value);
  return { entries, values, skipped: report.skipped, warnings: report.warnings() };
}

async function recognise(file: string | Buffer) {
  return indicatorListReader.recognise(await sampleOf('file.txt', Buffer.from(file)));
}

const VALUES = ['203.0.113.7', 'bad.example.com', 'https://example.org/a,b'];
const CLEAN = `${VALUES.join('\n')}\n`;
const each = (write: (value: string) => string) => VALUES.map(write).join('\n');

describe('reading an indicator list', () => {
  it.each([
    ['comments', `# one\n; two\n// three\n! four\n${CLEAN}#198.51.100.1\n`],
    ['trailing comments', each((value) => `${value}  # seen at 10:20:30, and again after that`)],
    ['notes', each((value) => `${value}\tscanner\t8`)],
    ['title rows', `Bad addresses, May 2026\n=====\nindicator\n${CLEAN}`],
    ['blank lines and padding', each((value) => `\n \u00a0${value}\t\r\n,,`)],
    ['quotes', each((value) => `"${value}","x"`)],
    ['an array', `[\n${each((value) => `  '${value}',`)}\n]`],
    ['bullets', each((value) => `- \`${value}\``)],
    ['trailing separators', each((value) => `${value};;`)],
    ['defanged values', '203.0.113[.]7\nbad [.] example(.)com\nhxxps[://]example[.]org/a,b'],
    ['ports', '203.0.113.7:8080\nbad.example.com:443\nhttps://example.org:443/a,b'],
    ['duplicates', CLEAN + CLEAN.replace('bad', 'BAD')],
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['colour codes', each((value) => `\x1b[31m${value}\x1b[0m\0`)],
    ['gzip', gzipSync(CLEAN)],
  ])('gives the same values with %s', async (_, file) => {
    expect(await recognise(file)).toBe('likely');
    expect(await read(file)).toMatchObject({ values: VALUES, skipped: 0 });
  });

  it('takes the names of a hosts file, and not its sinkhole or its boilerplate', async () => {
    const hosts = [
      '127.0.0.1 localhost localhost.localdomain',
      'ff02::1 ip6-allnodes',
      '0.0.0.0 0.0.0.0',
      '0.0.0.0 a.example.com b.example.com #ads',
      '127.0.0.1\tc.example.zip',
      '||d.example.com^',
    ];
    expect(await read(hosts.join('\n'))).toMatchObject({
      values: ['a.example.com', 'b.example.com', 'c.example.zip', 'd.example.com'],
      skipped: 0,
    });
  });

  it('takes a row of values of one kind, and a value of another kind as a note', async () => {
    const { entries } = await read('"203.0.113.1,203.0.113.0/28"\n203.0.113.99,reporter.example');
    expect(entries).toMatchObject([
      { value: '203.0.113.1' },
      { value: '203.0.113.0/28' },
      { value: '203.0.113.99', note: 'reporter.example' },
    ]);
  });

  it('ends a URL at a comma when the list has columns', async () => {
    const { entries } = await read('url,threat\nhttps://example.org/a,phishing');
    expect(entries).toMatchObject([{ value: 'https://example.org/a', tags: ['phishing'] }]);
  });

  it('counts unreadable lines and shows their numbers, a mistyped first line too', async () => {
    const file = '203.0.113.999\n203.0.113.7\n\nnot\x07one\n203.0.113.9 - 203.0.113.1';
    expect(await read(file)).toMatchObject({
      values: ['203.0.113.7'],
      skipped: 3,
      warnings: [
        expect.stringMatching(/^Line 1 .*"203.0.113.999" is not/),
        expect.stringMatching(/^Line 4 .*"not one"/),
        expect.stringMatching(/^Line 5 .*range/),
      ],
    });
  });

  it('never takes a file name for a domain, and asks about one that could be either', async () => {
    const { values, warnings } = await read('invoice.zip\nloader.dll\nwww.example.com\nbill[.]zip');
    expect(values).toEqual(['www.example.com', 'bill.zip']);
    expect(warnings).toEqual([
      expect.stringContaining('write "invoice[.]zip"'),
      expect.stringContaining('"loader.dll" is not'),
    ]);
  });

  it('keeps a wallet of another coin, or a mistyped one, and says so', async () => {
    const wallets = [
      'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4',
      'TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC',
      'TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2H2',
    ];
    expect(await read(`# XBT\n${wallets.join('\n')}`)).toMatchObject({
      values: wallets,
      warnings: [expect.stringContaining('1 BTC, 1 TRX'), expect.stringContaining('line 4')],
    });
  });

  it('gives each value the tags of its note, its section and the head, nearest first', async () => {
    const file = [
      '# Malware list',
      '',
      '# Phishing kits',
      '203.0.113.1',
      '203.0.113.2 # ransom note host',
      '# Others',
      '203.0.113.3',
    ];
    expect((await read(file.join('\n'))).entries.map(({ tags }) => tags)).toEqual([
      ['phishing', 'malware'],
      ['ransomware', 'phishing', 'malware'],
      ['malware'],
    ]);
  });

  it.each([
    ['an access log', '203.0.113.7 - - [25/Dec/2026:10:20:30 +0000] "GET / HTTP/1.1" 200 5'],
    ['a log from loopback', '127.0.0.1 - - [25/Dec/2026:10:20:30 +0000] "GET / HTTP/1.1" 200 5'],
    ['a JSON log', '{"client":"203.0.113.7"}'],
    ['syslog', 'Dec 25 10:20:30 web sshd[1]: Failed password from 203.0.113.7'],
    ['a table of flows', 'src,dst,time\n203.0.113.7,198.51.100.1,2026-12-25T10:20:30Z'],
    ['comments alone', '# nothing yet'],
    [
      'prose',
      'We met on Monday and agreed that the old site is to be moved to\nexample.com\nby June.',
    ],
  ])('does not mistake %s for a list', async (_, file) => {
    expect(await recognise(file)).toBe('no');
  });
});
