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
