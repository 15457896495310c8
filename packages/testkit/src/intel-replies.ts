// Invented replies, in the shapes that the intelligence services document.

export const threatFoxReply = (...iocs: string[]): string =>
  JSON.stringify({
    query_status: 'ok',
    data: iocs.map((ioc) => ({
      id: String(Buffer.from(ioc).reduce((sum, byte) => sum + byte)),
      ioc,
      threat_type: 'botnet_cc',
      threat_type_desc: 'Command server',
      ioc_type: ioc.includes(':') ? 'ip:port' : 'domain',
      malware: 'win.paperkite',
      malware_printable: 'PaperKite',
      malware_alias: null,
      confidence_level: 75,
      first_seen: '2026-03-08 13:36:27 UTC',
      last_seen: null,
      reference: null,
      tags: null,
    })),
  });

export const urlhausExport = (...urls: string[]): string =>
  [
    '################################',
    '# Invented for tests           #',
    '#',
    '# id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter',
    ...urls.map(
      (url, index) =>
        `"${index + 1}","2026-03-08 10:00:05","${url}","online","","malware_download","elf,PaperKite","https://tracker.example/url/${index + 1}/","someone"`,
    ),
    '',
  ].join('\r\n');

export const feodoReply = (...addresses: string[]): string =>
  JSON.stringify(
    addresses.map((address) => ({
      ip_address: address,
      port: 443,
      status: 'offline',
      hostname: null,
      as_number: 64_500,
      as_name: 'EXAMPLE-AS',
      country: 'NL',
      first_seen: '2026-01-04 21:24:53',
      last_online: '2026-03-07',
      malware: 'PaperKite',
    })),
    null,
    4,
  );

export const ransomLookReply = (...victims: string[]): string =>
  JSON.stringify(
    victims.map((victim) => ({
      post_title: victim,
      group_name: 'paper kite',
      discovered: '2026-03-08 04:15:09.123456',
      description: 'A maker of things.',
      link: '/post/secret-path',
      magnet: null,
      screen: null,
    })),
  );

export const hibpReply = (...domains: string[]): string =>
  JSON.stringify(
    domains.map((domain) => ({
      Name: domain.split('.')[0],
      Title: `Forum of ${domain}`,
      Domain: domain,
      BreachDate: '2026-01-02',
      AddedDate: '2026-02-03T04:05:06Z',
      PwnCount: 1234,
      Description: 'In January, <a href="https://news.example/">the &quot;forum&quot;</a> leaked.',
      DataClasses: ['Email addresses', 'Passwords'],
      IsVerified: true,
      IsFabricated: false,
    })),
  );

/** Each family with one address. */
export const ransomwhereReply = (families: Record<string, string>): string =>
  JSON.stringify({
    result: Object.entries(families).map(([family, address]) => ({
      address,
      balance: 150_000_000,
      blockchain: 'bitcoin',
      createdAt: '2026-01-05T06:00:00.000Z',
      updatedAt: '2026-02-07T08:00:00.000Z',
      family,
      transactions: [{ hash: 'ab'.repeat(32), time: 1_767_600_000, amount: 150_000_000 }],
    })),
  });

const sdnEntry = ([party, addresses]: [string, string[]], index: number): string => `
  <sdnEntry>
    <uid>${9000 + index}</uid>
    <lastName>${party}</lastName>
    <sdnType>Entity</sdnType>
    <programList><program>CYBER2</program></programList>
    <akaList><aka><uid>1</uid><lastName>ANOTHER NAME</lastName></aka></akaList>
    <idList>
      <id><uid>2</uid><idType>Website</idType><idNumber>exchange.example</idNumber></id>
      ${addresses.map((address) => `<id><idType>Digital Currency Address - XBT</idType><idNumber>${address}</idNumber></id>`).join('')}
    </idList>
  </sdnEntry>`;

/** `SDN.XML`, published on 4 March 2026. */
export const sdnList = (parties: Record<string, string[]>): string =>
  `<?xml version="1.0" standalone="yes"?>
<sdnList xmlns="https://sanctions.example/XML">
  <publshInformation>
    <Publish_Date>03/04/2026</Publish_Date>
    <Record_Count>${Object.keys(parties).length}</Record_Count>
  </publshInformation>${Object.entries(parties).map(sdnEntry).join('')}
</sdnList>
`;
