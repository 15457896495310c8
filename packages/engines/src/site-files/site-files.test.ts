import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readKumaDatabase, readSiteFile, siteFileText, supplySecrets } from '.';

const sample = (name) => readFileSync(new URL(`testdata/${name}`, import.meta.url), 'utf8');
const byName = (entries) => Object.fromEntries(entries.map((entry) => [entry.name, entry]));

describe('Uptime Kuma', () => {
  const file = readSiteFile(sample('kuma-backup.json'));
  const sites = byName(file.sites);

  it('carries over each option that has a counterpart', () => {
    expect(sites.Shop.settings).toMatchObject({
      method: 'POST',
      headers: { 'X-Api-Key': 'SECRET-key', 'Content-Type': 'text/xml; charset=utf-8' },
      checkInterval: 60,
      retryInterval: 30,
      failuresBeforeAlert: 3,
      timeout: 16,
      maxRedirects: 0,
      keyword: '',
      absentKeyword: 'Störung',
      verifyTls: false,
      acceptedStatuses: ['200-299', '401'],
      authSecret: 'SECRET-pass',
      monitoringEnabled: false,
      tags: ['Production', 'team:web', 'notify:Ops chat'],
    });
    expect(sites.API.settings).toMatchObject({
      url: 'http://127.0.0.1:9/',
      authUser: 'me',
      authSecret: 'SECRET@url',
      keyword: '',
      jsonConditions: [{ path: '$.checks[0]["db-main"]', operator: '==', value: 'ok' }],
    });
    expect(sites.Database.settings.url).toBe('tcp://[::1]:5432');
    expect(sites['Mail records'].settings).toMatchObject({
      dnsRecordType: 'MX',
      dnsServer: '127.0.0.1:5353',
    });
    expect(file.channels[0].settings).toMatchObject({ kind: 'slack', tags: ['notify:Ops chat'] });
  });

  it('lets no check become weaker or inverted without saying so', () => {
    expect(sites.Shop.notes).toEqual(['The interval was raised to 60 s']);
    expect(sites.Queue).toMatchObject({
      settings: { tags: ['needs-review'] },
      notes: [expect.stringContaining('JSON query')],
    });
    expect(sites.Intranet.settings.monitoringEnabled).toBe(false);
    expect(sites.Router).toMatchObject({ settings: null, notes: ['Parapet has no ping monitor'] });
    expect(sites['Admin is closed'].settings).toBeNull();
  });

  it.each([
    [
      { strategy: 'single', start_date: '2027-03-28 01:00:00', end_date: '2027-03-28 04:00:00' },
      { repeat: 'never', date: '2027-03-28', time: '01:00', durationMinutes: 120 },
    ],
    [
      { strategy: 'recurring-weekday', weekdays: '[0,1]' },
      { weekdays: ['sun', 'mon'], time: '23:30', durationMinutes: 90 },
    ],
    [
      { strategy: 'recurring-day-of-month', days_of_month: '[1,"lastDay1"]' },
      { daysOfMonth: [1, -1] },
    ],
    [
      { strategy: 'cron', cron: '5 3 * * 5-7', duration: 600 },
      { weekdays: ['fri', 'sat', 'sun'], time: '03:05', durationMinutes: 10 },
    ],
    [{ strategy: 'cron', cron: '*/5 * * * *', duration: 60 }, null],
    [{ strategy: 'recurring-interval', interval_day: 3 }, null],
    [{ strategy: 'manual' }, null],
  ])('reads the maintenance %j', (row, settings) => {
    const { windows } = readKumaDatabase(
      {
        monitor: [
          { id: 1, type: 'group' },
          { id: 2, parent: 1, name: 'Job', type: 'push' },
        ],
        monitor_notification: [],
        monitor_maintenance: [{ monitor_id: 1, maintenance_id: 1 }],
        maintenance: [
          { id: 1, timezone: 'SAME_AS_SERVER', start_time: '23:30', end_time: '01:00', ...row },
        ],
        setting: [{ key: 'serverTimezone', value: '"Europe/Berlin"' }],
      },
      [],
    );
    expect(windows).toMatchObject([{ settings }]);
  });
});

describe('Gatus', () => {
  const checking = (...conditions) =>
    readSiteFile(
      `endpoints:\n  - ${JSON.stringify({ name: 'A', url: 'http://a.test', conditions })}`,
    ).sites[0];

  it('reads endpoints, alerts, windows and the connectivity checker, and expands no variable', () => {
    const file = readSiteFile(sample('gatus.yaml'));
    const sites = byName(file.sites);
    expect(sites['Café']).toMatchObject({
      settings: {
        checkInterval: 300,
        failuresBeforeAlert: 5,
        latencyLimit: 300,
        headers: { 'X-Pin': '007', 'X-Key': 'SECRET$key' },
      },
      notes: expect.arrayContaining([expect.stringContaining('no unit of days')]),
    });
    expect(sites.Private.settings).toMatchObject({
      headers: { Authorization: 'Bearer ${HOME}' },
      monitoringEnabled: false,
    });
    expect(sites.Names.settings).toMatchObject({
      url: 'dns://example.test',
      dnsExpected: '192.0.2.1',
    });
    expect(sites.Backup.settings).toMatchObject({ type: 'push', checkInterval: 86_400 });
    expect(sites.Connectivity.settings.reference).toBe(true);
    expect(file.windows.map(({ settings }) => settings)).toMatchObject([
      { time: '02:30', repeat: 'daily', websites: [{ name: 'Café' }] },
      { weekdays: ['mon', 'thu'], durationMinutes: 90, everyWebsite: true },
    ]);
    expect(file.channels).toMatchObject([{ settings: { kind: 'discord' } }, { settings: null }]);
  });

  it.each([
    [
      ['[STATUS] >= 200', '300 > [STATUS]', '[STATUS] != 204'],
      { acceptedStatuses: ['200-203', '205-299'] },
    ],
    [['[STATUS] == pat(4*)'], { acceptedStatuses: ['400-499'] }],
    [['[BODY] == pat(*up*)', '[BODY] != pat(*down*)'], { keyword: 'up', absentKeyword: 'down' }],
    [
      ['has([BODY].errors) == false'],
      { jsonConditions: [{ path: '$.errors', operator: 'absent' }] },
    ],
    [
      ['len([BODY].a[0]) < 5'],
      { jsonConditions: [{ path: '$.a[0].length', operator: '<', value: '5' }] },
    ],
  ])('carries %j', (conditions, settings) => {
    expect(checking(...conditions)).toMatchObject({ settings, notes: [] });
  });

  it.each([
    '[IP] == 127.0.0.1',
    '[BODY].a == any(x, y)',
    '[BODY].a[*].b == 1',
    '[BODY] == pat(a*b)',
    '[BODY] == ok',
    '[DOMAIN_EXPIRATION] > 720h',
    '[CERTIFICATE_EXPIRATION] > 2000h',
    '[STATUS]==200',
  ])('marks a site that cannot check %s', (condition) =>
    expect(checking(condition).settings.tags).toEqual(['needs-review']),
  );

  it('skips an endpoint that is meant to be unreachable', () => {
    expect(checking('[CONNECTED] == false').settings).toBeNull();
  });
});

describe('lists', () => {
  it.each([
    [
      'http://a.test/x,y\n# old\n\nhttp://b.test # blog\nhttp://c.test\n',
      ['a.test/x,y', 'b.test', 'c.test'],
    ],
    ['http://a.test/?ids=a,b\n', ['a.test']],
    ['Shop;http://a.test\nBlog;http://b.test\n', ['Shop', 'Blog']],
    ['http://a.test,Shop\nhttp://b.test,Blog\n', ['Shop', 'Blog']],
    ['Our sites\n\nWebsite\tURL\nShop\ta.test\n', ['Shop']],
    ['sep=;\nurl;name\nhttp://a.test;"A; B"\n', ['A; B']],
  ])('reads %j', (text, names) => {
    expect(readSiteFile(text).sites.map(({ settings }) => settings?.name)).toEqual(names);
  });

  it('says when columns without a header were not read', () => {
    expect(readSiteFile('http://a.test;60\n').warnings).toEqual([
      expect.stringContaining('no header'),
    ]);
  });

  it('skips a bad line by its number', () => {
    expect(readSiteFile('http://a.test\nnonsense\n').sites[1]).toMatchObject({
      name: 'Line 2',
      settings: null,
    });
  });
});

it.each(['kuma-backup.json', 'gatus.yaml', 'sites.csv'])(
  'reads %s however it was saved',
  async (name) => {
    const text = sample(name);
    const windows = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    for (const bytes of [windows, gzipSync(text), Buffer.from(text, 'latin1')])
      expect(await siteFileText([bytes])).toBe(text);
    await expect(siteFileText([gzipSync(text).subarray(0, -20)])).rejects.toThrow('cut short');
  },
);

it.each(['*SECRET', '!SECRET', '"SECRET', '|SECRET', '"\\SECRET"'])(
  'names the line of the bad YAML value %s without quoting it',
  (value) => {
    expect(() => readSiteFile(`websites:\n  - authSecret: ${value}`)).toThrow(
      /^Line 2 (?!.*ECRET)/,
    );
  },
);

it('fills in only secrets from the environment, and keeps the lines', () => {
  const environment = { A: 'two\n"lines"' };
  const { text } = supplySecrets('websites:\n  - body: !env A # why\n    nmae: 1\n', environment);
  expect(readSiteFile(text).sites[0].notes[0]).toBe(
    'Line 3: "nmae" is not a known key. Did you mean name?',
  );
  expect(() => supplySecrets('url: !env A', environment)).toThrow('only for');
  expect(() => supplySecrets('body: !env B', environment)).toThrow('B is not set');
});
