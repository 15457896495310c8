import { describe, expect, it } from 'vitest';
import { compoundFile, emlFile, msgFile, msgStreams, wordFile } from '../making';
import { bytesOf, u32, wide } from '../making/fields';
import { NOTE, SAVINGS, triage } from '../triage.fixture';

const results = (text) => `Authentication-Results: mx.firm.example; ${text}`;
const PASSED = results(
  'spf=pass smtp.mailfrom=b@shop.example;\r\n dkim=pass (ok; 2048) header.d=shop.example; dmarc=pass header.from=shop.example',
);
const FAILED = results('spf=fail smtp.mailfrom=shop.example; dmarc=fail header.from=shop.example');
const BULK = 'List-Unsubscribe: <https://mailer.example/leave>';
const link = (text, target) => `<a href="${target}"><b>${text}</b></a>`;
const COUNTED = link('www.shop.example', 'https://click.mailer.example/1');
const SPELLED_OUT = link('https://shop.example/sign-in', 'https://a.invalid/');
const mail = (plan) => ({
  from: 'Shop <news@shop.example>',
  subject: 'Offers',
  html: 'Hello',
  ...plan,
});

const ORDER = mail({
  subject: '=?utf-8?B?R3LDvMOfZQ==?=',
  headers: [
    PASSED,
    'Received: from [10.0.0.1] (out.shop.example [203.0.113.5])\r\n\tby mx.firm.example (Postfix) with ESMTPS id 1;\r\n\tMon, 5 Jan 2026 10:00:07 +0100 (CET)',
    'Received: by out.shop.example; Mon, 5 Jan 2026 09:00:01 +0000',
  ],
  html: link('Your order', 'https://shop.example/o?a=1&amp;b=2'),
  attachments: [NOTE],
});

describe.each([
  ['a.eml', emlFile],
  ['a.msg', msgFile],
])('%s', (name, make) => {
  it('gives its route, its authentication, its links and its attachments', async () => {
    const found = await triage(name, make(ORDER));
    expect(found.rows('mail.route')).toEqual([
      [null, null, 'out.shop.example', null, '2026-01-05T09:00:01.000Z'],
      ['[10.0.0.1]', '203.0.113.5', 'mx.firm.example', 'ESMTPS', '2026-01-05T09:00:07.000Z'],
    ]);
    expect(found.rows('mail.authentication')).toEqual(
      ['spf', 'dkim', 'dmarc'].map((method) => [
        method,
        'pass',
        'shop.example',
        'mx.firm.example',
        true,
      ]),
    );
    expect(found.rows('mail.links')).toEqual([
      ['Your order', 'https://shop.example/o?a=1&b=2', false],
    ]);
    expect([found.verdict, found.reasons, found.names]).toEqual(['clean', [], [NOTE.name]]);
  });

  it('is judged with what its attachments hold', async () => {
    const bytes = wordFile({ template: 'https://files.invalid/a.dotm' });
    const found = await triage(name, make(mail({ attachments: [{ name: 'a.docx', bytes }] })));
    expect(found.reasons).toEqual(['office.remote-template medium']);
  });
});

it.each([
  ['clean', 'a newsletter that counts clicks', { headers: [BULK], html: COUNTED }],
  ['clean', 'a proven receipt that counts clicks', { headers: [PASSED], html: COUNTED }],
  ['clean', 'a link within one site', { html: link('shop.example', 'https://eu.shop.example') }],
  [
    'clean',
    'names of files as links',
    { html: link('README.md', 'https://a.example') + link('v1.2', 'https://a.example') },
  ],
  [
    'clean',
    'a link that a filter rewrote',
    {
      html: link(
        'https://a.example',
        'https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fa.example',
      ),
    },
  ],
  ['clean', 'a failure that only the sender wrote', { headers: [PASSED, FAILED] }],
  ['clean', 'forwarded mail that ARC vouches for', { headers: [`${FAILED}; arc=pass`] }],
  ['suspicious', 'a newsletter that forwarding broke', { headers: [FAILED, BULK], html: COUNTED }],
  ['suspicious', 'a pass that only the sender wrote', { headers: [FAILED, PASSED] }],
  [
    'suspicious',
    "a failure in Microsoft's form",
    { headers: ['Authentication-Results: dmarc=fail action=none header.from=shop.example'] },
  ],
  [
    'suspicious',
    "a proven sender's link that shows a bank",
    { headers: [PASSED], html: link('https://bank.example', 'https://shop.example/in') },
  ],
  [
    'suspicious',
    'bulk mail with a name before an @',
    { headers: [BULK], html: link('bank.example', 'https://bank.example@a.invalid') },
  ],
  ['suspicious', 'another address as the name', { from: '"boss@firm.example" <a@shop.example>' }],
  [
    'suspicious',
    'a form for a password',
    { html: '<form action="https://a.invalid"><input type=password>' },
  ],
  ['suspicious', 'an attached script', { attachments: [{ ...NOTE, name: 'note.js' }] }],
  ['suspicious', 'a signature in mail that fails DMARC', { headers: [FAILED], html: COUNTED }],
  [
    'malicious',
    'a forged sender whose link spells out its address',
    { headers: [FAILED], html: SPELLED_OUT },
  ],
])('calls %s: %s', async (verdict, _, plan) => {
  expect((await triage('a.eml', emlFile(mail(plan)))).verdict).toBe(verdict);
});

it('lists a link whose text and target differ, even where it is excused', async () => {
  const found = await triage('a.eml', emlFile(mail({ headers: [BULK], html: COUNTED })));
  expect(found.rows('mail.links')).toEqual([
    ['www.shop.example', 'https://click.mailer.example/1', true],
  ]);
  expect(found.reasons).toEqual(['mail.link-text low']);
  expect(found.facts('mail.authentication')).toEqual({ Results: 'None recorded' });
});

it.each(Object.entries(SAVINGS))('reads the same mail %s', async (_, save) => {
  const [clean, saved] = [
    await triage('a.eml', emlFile(ORDER)),
    await triage('a.eml', save(emlFile(ORDER).toString())),
  ];
  expect(saved.facts('mail.message').Subject).toBe('Grüße');
  expect(saved.files[0].details).toEqual(clean.files[0].details);
});

it('judges a reported mail by its own headers, in both formats', async () => {
  const reported = mail({ headers: [FAILED], html: SPELLED_OUT });
  const folder = '__attach_version1.0_#00000000/__substg1.0_3701000D';
  const inner = Object.entries(msgStreams(reported)).map(([path, bytes]) => [
    `${folder}/${path}`,
    bytes,
  ]);
  for (const file of [
    emlFile(mail({ attachments: [{ name: 'b.eml', bytes: emlFile(reported) }] })),
    compoundFile({ ...msgStreams(mail({})), ...Object.fromEntries(inner) }),
  ]) {
    const { files, verdict } = await triage('a', file);
    expect([verdict, files.map(({ reasons }) => reasons.length)]).toEqual(['malicious', [0, 2]]);
  }
});

it('reads an Outlook message that was never sent, whose HTML is inside RTF', async () => {
  const rtf =
    '{\\rtf1\\fromhtml1 {\\*\\htmltag84 <a href="https://a.invalid/">}\\htmlrtf junk\\htmlrtf0 bank.example{\\*\\htmltag92 </a>}}';
  const found = await triage(
    'a.msg',
    compoundFile({
      '__substg1.0_5D01001F': wide('a@firm.example'),
      '__recip_version1.0_#00000000/__substg1.0_39FE001E': bytesOf('b@firm.example\0'),
      '__substg1.0_10090102': bytesOf(u32(rtf.length + 12), u32(rtf.length), 'MELA', u32(0), rtf),
    }),
  );
  expect(found.facts('mail.message')).toEqual({ From: 'a@firm.example', To: 'b@firm.example' });
  expect(found.rows('mail.links')).toEqual([['bank.example', 'https://a.invalid/', true]]);
});

it('calls encrypted mail inconclusive', async () => {
  const text = 'From: a@a.example\nTo: b@a.example\nContent-Type: application/pkcs7-mime\n\nAAAA';
  expect((await triage('a.eml', text)).verdict).toBe('inconclusive');
});
