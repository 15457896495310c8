import { gzipSync } from 'node:zlib';
import {
  feodoReply,
  hibpReply,
  ransomLookReply,
  threatFoxReply,
  urlhausExport,
} from '@parapet/testkit/intel-replies';
import { describe, expect, it } from 'vitest';
import { bestFormats, sampleOf } from '../../readers/detection';
import { EVENT_READERS } from '../../readers/event-readers';
import { ReadReport } from '../../text/read-report';
import { INTEL_READERS } from '../intel-readers';

async function read(id: string, content: string | Buffer, report = new ReadReport()) {
  const reader = INTEL_READERS.find((one) => one.id === id)!;
  const context = { report, zone: 'UTC', now: new Date() };
  const records = [];
  for await (const block of reader.read([Buffer.from(content)], context)) records.push(...block);
  return records;
}
const detect = async (content: string | Buffer) =>
  bestFormats(
    [...EVENT_READERS, ...INTEL_READERS],
    await sampleOf('saved', Buffer.from(content)),
  ).map(({ id }) => id);

describe.each([
  [
    'threatfox',
    threatFoxReply('198.51.100.7:8443'),
    {
      type: 'ipv4',
      value: '198.51.100.7',
      confidence: 0.75,
      firstSeen: '2026-03-08T13:36:27.000Z',
      tags: ['malware', 'PaperKite', 'botnet_cc'],
    },
  ],
  [
    'urlhaus',
    urlhausExport('http://203.0.113.9/a,b#c'),
    {
      type: 'url',
      firstSeen: '2026-03-08T10:00:05.000Z',
      lastSeen: undefined,
      link: 'https://tracker.example/url/1/',
      tags: ['malware', 'malware_download', 'elf', 'PaperKite'],
    },
  ],
  [
    'feodo',
    feodoReply('192.0.2.4'),
    { value: '192.0.2.4', country: 'NL', lastSeen: '2026-03-07T00:00:00.000Z' },
  ],
  [
    'ransomlook',
    ransomLookReply('https://www.Acme.example.com/'),
    {
      type: 'leak',
      domain: 'acme.example.com',
      group: 'paper kite',
      discoveredAt: '2026-03-08T04:15:09.123Z',
    },
  ],
  [
    'hibp',
    hibpReply('forum.example'),
    {
      type: 'breach',
      description: 'In January, the "forum" leaked.',
      accounts: 1234,
      verified: true,
    },
  ],
])('a reply from %s', (id, reply, expected) => {
  it('is recognised and read, however it was saved', async () => {
    const utf16 = Buffer.from(`\uFEFF${reply}`, 'utf16le');
    for (const saved of [reply, `\uFEFF${reply}`, utf16, gzipSync(reply), `${reply}\n  \n`]) {
      expect(await detect(saved)).toEqual([id]);
      expect(await read(id, saved)).toMatchObject([expected]);
    }
  });

  it('is refused when cut short, or when it is a web page', async () => {
    await expect(read(id, reply.slice(0, -30))).rejects.toThrow(/not valid JSON|cut short/);
    await expect(read(id, '<html>Down</html>')).rejects.toThrow(/not valid JSON|not a list/);
  });
});

it('tells an empty reply from one that reports an error', async () => {
  expect(await read('threatfox', '{"query_status":"no_result","data":"Nothing"}')).toEqual([]);
  expect(await read('feodo', '[]')).toEqual([]);
  await expect(read('urlhaus', '{"query_status":"unknown_auth_key"}')).rejects.toThrow(
    '"unknown_auth_key"',
  );
});

it('takes both of RansomLook’s envelopes and times, and never its links', async () => {
  const [post] = JSON.parse(ransomLookReply('Acme Ltd'));
  const reply = JSON.stringify({ posts: [{ ...post, discovered: '2026-08-01T10:00:00Z' }] });
  const notices = await read('ransomlook', reply);
  expect(notices).toMatchObject([{ discoveredAt: '2026-08-01T10:00:00.000Z', domain: undefined }]);
  expect(JSON.stringify(notices)).not.toContain('secret-path');
});

it('skips and counts an entry that it cannot use', async () => {
  const report = new ReadReport();
  expect(await read('threatfox', threatFoxReply('a.example.com', 'no value'), report)).toHaveLength(
    1,
  );
  expect(report.warnings()).toEqual(['Entry 2 was skipped: its "ioc" is missing or wrong.']);
});

it('leaves a log that happens to have the same keys to the log readers', async () => {
  expect(await detect('{"post_title":"a","group_name":"b"}\n'.repeat(3))).toEqual(['jsonl']);
});
