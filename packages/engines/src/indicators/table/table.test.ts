import { describe, expect, it } from 'vitest';
import { formatsOf, readIntel } from '../../intel/read.fixture';

const MD5 = '0123456789abcdef0123456789abcdef';
const WALLET = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const ROWS = [
  ['Reference', 'Confidence', 'Indicator Type', 'IOC', 'First seen', 'Tags', 'Description', 'TLP'],
  [
    'https://example.org/post',
    '80',
    'domain',
    'invoice.zip',
    '2026-05-01',
    'kit',
    'Phishing as b.example',
    'AMBER',
  ],
  ['https://example.org/post', 'High', 'ja3', MD5, '', '', '', ''],
];
const table = (separator: string, quote = '') =>
  ROWS.map((row) => row.map((cell) => quote + cell + quote).join(separator)).join('\r\n');

describe('a table of indicators', () => {
  it.each([
    ...[',', ';', '\t', '|'].map((separator) => [JSON.stringify(separator), table(separator)]),
    ['quotes and spaces', table(', ', '"')],
    ['title rows', `Our list,,\nMade 2026-05-02 10:20:30,,\n,,\n${table(',')}`],
    ['a commented header', `# Our list\n#\n# ${table(',').replace('\r\n', '\n#\n')}\n# 2 entries`],
    ['its header repeated', `${table(',')}\n${table(',')}`],
  ])('is read by its headings, with %s', async (_, file) => {
    expect(await readIntel(Buffer.from(`\ufeff${file}`, 'utf16le'))).toMatchObject({
      claims: [
        {
          type: 'domain',
          value: 'invoice.zip',
          confidence: 0.8,
          firstSeen: '2026-05-01T00:00:00.000Z',
          tags: ['phishing', 'kit'],
          link: 'https://example.org/post',
          note: 'Phishing as b.example',
          tlp: 'amber',
        },
        { type: 'ja3', value: MD5, confidence: 0.85 },
      ],
      skipped: 0,
    });
  });

  it.each([
    [
      'several values in a cell',
      `value,note\n"${MD5}, a.example\n203.0.113.7","two\nlines"`,
      [MD5, 'a.example', '203.0.113.7'],
    ],
    [
      'two columns of values',
      'domain,ip\na.example,203.0.113.7\nb.example,-',
      ['a.example', '203.0.113.7', 'b.example'],
    ],
    [
      'a link beside a hash',
      `md5,url,reporter\n${MD5},https://example.org/${MD5},b.example`,
      [MD5],
    ],
    [
      "a URL on the row's host",
      'domain,url\na.example,https://a.example/x',
      ['a.example', 'https://a.example/x'],
    ],
    [
      'a link beside a URL',
      'https://a.example/x\thttps://example.org/post',
      ['https://a.example/x'],
    ],
    [
      'types that are none',
      `type,value\nfilename,invoice.zip\nimphash,${MD5}\nlink,https://example.org/\nip-dst|port,203.0.113.7|443`,
      ['203.0.113.7'],
    ],
    [
      'a quote that never closes',
      'ip,note\n203.0.113.1,"5 inch\n203.0.113.2,x\n203.0.113.3,"y"',
      ['203.0.113.1', '203.0.113.2', '203.0.113.3'],
    ],
    [
      'no header',
      'domain,a.example,seen at b.example\nip,203.0.113.7,x',
      ['a.example', '203.0.113.7'],
    ],
    [
      'a comment that is no header',
      '# url, one a line\nhttps://a.example/x\nhttps://a.example/y,z',
      ['https://a.example/x', 'https://a.example/y,z'],
    ],
    [
      'first and last addresses',
      '# Start\tEnd\tAttacks\temail\n203.0.113.0\t203.0.113.255\t9\tabuse@example.org',
      ['203.0.113.0/24'],
    ],
    [
      'ranges',
      '203.0.113.1 - 203.0.113.4 # scan\nSome net:198.51.100.0-198.51.100.255\n2001:db8::-2001:db8::ff',
      ['203.0.113.1', '203.0.113.2/31', '203.0.113.4', '198.51.100.0/24', '2001:db8::/120'],
    ],
    [
      'ad-block rules',
      '[Adblock Plus 2.0]\n||a.example^$all\n@@||good.example^\ngood.example##.banner',
      ['a.example'],
    ],
    [
      'resolver rules',
      'address=/a.example/0.0.0.0\nlocal-zone: "b.example" always_nxdomain',
      ['a.example', 'b.example'],
    ],
    [
      'a policy zone',
      '$TTL 30\n@ SOA ns.example. me.example. (\n 1 ; serial\n 2h )\n NS localhost.\n*.a.example CNAME . ; kit\ngood.example CNAME rpz-passthru.\n24.0.113.0.203.rpz-ip 30 IN CNAME .',
      ['a.example', '203.0.113.0/24'],
    ],
  ])('gives just the indicators, with %s', async (_, file, values) => {
    expect(await readIntel(file)).toMatchObject({ values, skipped: 0 });
  });

  it.each(['01.05.2026', '1 May 2026', '01-May-2026', 'May 1, 2026'])(
    'reads the date %s',
    async (date) => {
      const { claims } = await readIntel(`ioc;date\na.example;${date}`);
      expect(claims).toMatchObject([{ firstSeen: '2026-05-01T00:00:00.000Z' }]);
    },
  );

  it('names the lines and cells that it cannot use', async () => {
    const file = `indicator,type,date\na.example,,01/02/2026\nb.example,md5,\ninvoice.zip,,\n${MD5},md5,`;
    expect((await readIntel(file)).warnings).toEqual([
      expect.stringMatching(/^Dates .*01\/02\/2026/),
      expect.stringMatching(/^Line 3 .*not of its stated type/),
      expect.stringMatching(/^Line 4 .*may be a file/),
    ]);
  });

  it.each([
    [`address,name,date\n${WALLET},Paper Kite,2026-05-01`],
    [`Name;Address\nPaper Kite;${WALLET}`],
  ])('takes an address for a wallet where it is one (%#)', async (file) => {
    expect(await formatsOf(file)).toContain('indicators');
    expect((await readIntel(file)).claims).toMatchObject([{ type: 'wallet', value: WALLET }]);
  });

  it.each([
    ['a firewall log', 'src_ip,dst_ip,threat,action\n203.0.113.7,198.51.100.1,scan,drop'],
    ['flows with no times', 'src,dst,port\n203.0.113.7,198.51.100.1,443'],
    ['a DNS log', 'timestamp,domain,type\n2026-05-01T10:20:30Z,a.example,A'],
    ['a log of visits', 'date,ip,url\n2026-05-01 10:20:30,203.0.113.7,https://a.example/'],
    ['a log with no header', '2026-05-01 10:20:30,203.0.113.7,ip'],
    ["Zeek's log", '#fields\tts\tid.orig_h\thost\n1777630830.1\t203.0.113.7\ta.example'],
    ['an inventory', 'hostname,ip,owner\na.example,203.0.113.7,Sam'],
    ['an address book', 'name,email\nSam,sam@example.org'],
    ['a ranking of sites', '1,a.example\n2,b.example'],
    ["a MISP feed's index", `${MD5},00000000-0000-4000-8000-000000000001`],
  ])('is not what %s is taken for', async (_, file) =>
    expect(await formatsOf(file)).not.toContain('indicators'),
  );
});
