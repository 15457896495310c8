import { createHmac } from 'node:crypto';
import { api, DAY, HOUR, MINUTE, SECOND } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { hookReceiver, mailReceiver } from '@parapet/testkit/receivers';
import { describe, expect, it } from 'vitest';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { AlertsService } from '../alerts/alerts.service';
import { Digests } from './digests';

const secret = 'a signing secret for tests';

async function tenantOf(server) {
  const { organisation, client } = await server.newOrganisation();
  const write = (work) => server.get(Database).write(SYSTEM_SCOPE, work);
  const cause = (key) => ({ organisationId: organisation.id, detector: 'test', key });
  const now = server.clock.iso();
  const seen = {
    description: 'It failed.',
    category: 'outage',
    count: 1,
    firstSeen: now,
    lastSeen: now,
    evidence: [],
  };
  // Lets the digest close.
  async function settled(result) {
    server.clock.advance(26 * SECOND);
    await server.get(Digests).closeDue();
    return result;
  }
  return {
    organisation,
    client,
    add: (body, by = client) => by.call(api.channels.create, { body }),
    raise: (...all) =>
      write((tx) =>
        server.get(AlertsService).raise(
          tx,
          all.map(({ key, ...rest }) => ({
            ...seen,
            ...cause(key),
            title: `${key} is down`,
            severity: 'high',
            ...rest,
          })),
        ),
      ).then(settled),
    clear: (key) => write((tx) => server.get(AlertsService).clear(tx, cause(key))).then(settled),
    deliveries: () => client.all(api.deliveries.list, { query: { sort: 'createdAt' } }),
  };
}

describeOnEachDatabase('routing and delivery', (database) => {
  const server = useServer({ database });

  async function watched(routing = {}) {
    const [tenant, hook] = [await tenantOf(server), await hookReceiver()];
    const channel = await tenant.add({
      kind: 'webhook',
      url: `${hook.url}key-in-path`,
      secret,
      ...routing,
    });
    return { ...tenant, hook, channel, titles: () => hook.posts.map(({ json }) => json.title) };
  }

  it('sends one message for one cause, and one for its recovery', async () => {
    const { raise, clear, titles } = await watched();
    await raise({ key: 'Shop' });
    await expect.poll(titles).toEqual(['HIGH: Shop is down']);
    await raise({ key: 'Shop' });
    await clear('Shop');
    await expect.poll(titles).toEqual(['HIGH: Shop is down', 'Resolved: Shop is down']);
  });

  it('sends a hundred failing together as one digest, the worst first', async () => {
    const { raise, hook, deliveries } = await watched();
    await raise(...Array.from({ length: 99 }, (_, n) => ({ key: `Site ${n}` })), {
      key: 'Bank',
      severity: 'critical',
    });
    await expect.poll(deliveries).toMatchObject([{ title: '100 new alerts', status: 'sent' }]);
    expect(hook.posts[0].json.text).toMatch(/^CRITICAL: Bank is down\n[^]*\nand 85 more$/);
  });

  it('routes by severity and filter, and tells of an alert that has grown worse', async () => {
    const { raise, clear, titles } = await watched({
      minSeverity: 'high',
      filter: 'not category:malware',
    });
    await raise({ key: 'Minor', severity: 'low' }, { key: 'Filtered', category: 'malware' });
    await clear('Filtered');
    await raise({ key: 'Minor', severity: 'critical' });
    await expect.poll(titles).toEqual(['CRITICAL: Minor is down']);
  });

  it('routes by detector and by tag', async () => {
    const { raise, hook } = await watched({
      detectors: ['website-*', 'rule'],
      tags: ['EU West', 'prod'],
    });
    await raise(
      { key: 'Shop', detector: 'website-availability', tags: ['shop', 'eu west'] },
      { key: 'Bank', detector: 'rule', tags: ['prod'] },
      { key: 'Staging', detector: 'rule', tags: ['production'] },
      { key: 'Untagged', detector: 'rule' },
      { key: 'Other', detector: 'rules', tags: ['prod'] },
    );
    await expect
      .poll(() => hook.posts[0]?.json.text)
      .toBe('HIGH: Shop is down\nHIGH: Bank is down');
  });

  it('speaks again, once, when an alert that it told of grows worse', async () => {
    const { raise, clear, client, titles } = await watched();
    const [id] = await raise({ key: 'Shop', severity: 'medium' });
    await expect.poll(titles).toHaveLength(1);
    await client.call(api.alerts.acknowledge, { params: { id } });
    await raise({ key: 'Shop' });
    await expect.poll(titles).toHaveLength(2);
    await raise({ key: 'Shop' });
    await clear('Shop');
    await expect
      .poll(titles)
      .toEqual(['MEDIUM: Shop is down', 'Now HIGH: Shop is down', 'Resolved: Shop is down']);
  });

  it('keeps a recovery for a paused channel, and nothing new', async () => {
    const { raise, clear, client, channel, titles, deliveries } = await watched();
    const enable = (enabled) =>
      client.call(api.channels.update, { params: { id: channel.id }, body: { enabled } });
    await raise({ key: 'Shop' });
    await expect.poll(titles).toHaveLength(1);
    await enable(false);
    await raise({ key: 'Bank' });
    await clear('Shop');
    await expect.poll(deliveries).toMatchObject([{ status: 'sent' }, { status: 'queued' }]);
    await enable(true);
    await expect.poll(titles).toEqual(['HIGH: Shop is down', 'Resolved: Shop is down']);
  });

  it("waits for a digest's stragglers, but not for ever, and resolves its page with the last", async () => {
    const { add, raise, clear, titles } = await watched();
    const pager = await hookReceiver();
    await add({ kind: 'pagerduty', url: pager.url, token: 'key' });
    const keys = Array.from({ length: 11 }, (_, n) => `Site ${n}`);
    await raise(...keys.map((key) => ({ key })));
    await expect.poll(() => [titles(), pager.posts.length]).toEqual([['11 new alerts'], 1]);
    for (const key of keys.slice(1)) await clear(key);
    server.clock.advance(MINUTE);
    await expect.poll(titles).toEqual(['11 new alerts', '10 alerts closed']);
    expect(pager.posts).toHaveLength(1);
    await clear('Site 0');
    await expect
      .poll(() => pager.posts[1]?.json)
      .toMatchObject({ event_action: 'resolve', dedup_key: pager.posts[0].json.dedup_key });
  });

  it("gives a client's alerts only to its own channels and the operator's that ask", async () => {
    const [ours, theirs] = [await watched(), await watched()];
    const [asking, notAsking] = [await hookReceiver(), await hookReceiver()];
    const forAll = { kind: 'webhook', url: asking.url, secret, everyOrganisation: true };
    await expect(ours.add(forAll)).rejects.toMatchObject({ status: 403 });
    const { id } = await ours.add(forAll, server.client);
    await ours.add({ kind: 'webhook', url: notAsking.url, secret }, server.client);
    await ours.raise({ key: 'Shop' });
    await expect
      .poll(() => asking.posts[0]?.json.title)
      .toBe(`HIGH: [${ours.organisation.name}] Shop is down`);
    expect(await server.client.all(api.deliveries.list)).toMatchObject([
      { title: "About a client's alert" },
    ]);
    expect(await theirs.deliveries()).toEqual([]);
    await server.client.call(api.channels.remove, { params: { id } });
  });

  it('keeps trying through a restart, with one id, and never lets the recovery go first', async () => {
    const { raise, clear, hook, deliveries, titles } = await watched();
    hook.reply = { status: 429, headers: { 'retry-after': '600' } };
    await raise({ key: 'Shop' });
    await expect
      .poll(deliveries)
      .toMatchObject([{ status: 'queued', error: 'The service answered 429' }]);
    await clear('Shop');
    await expect.poll(deliveries).toMatchObject([{ attempts: 1 }, { attempts: 0 }]);

    await server.restart();
    hook.reply = {};
    server.clock.advance(10 * MINUTE);
    await expect
      .poll(deliveries)
      .toMatchObject([{ status: 'sent', attempts: 2 }, { status: 'sent' }]);
    expect(titles()).toEqual([
      'HIGH: Shop is down',
      'HIGH: Shop is down',
      'Resolved: Shop is down',
    ]);
    expect(hook.posts[1].json.id).toBe(hook.posts[0].json.id);
  });

  it('gives up at once on a refusal and after a day on a fault, showing why and no secret', async () => {
    const [gone, broken] = [await watched(), await watched()];
    [gone.hook.reply, broken.hook.reply] = [{ status: 404 }, { status: 503 }];
    for (const { raise } of [gone, broken]) await raise({ key: 'Shop' });
    await expect.poll(gone.deliveries).toMatchObject([{ status: 'failed', attempts: 1 }]);
    await expect
      .poll(broken.deliveries)
      .toMatchObject([{ status: 'queued', error: 'The service answered 503' }]);
    server.clock.advance(DAY + MINUTE);
    await expect.poll(broken.deliveries).toMatchObject([{ status: 'failed' }]);

    const shown = await Promise.all(
      [api.channels.list, api.deliveries.list, api.audit.list].map((list) => gone.client.all(list)),
    );
    expect(shown[0]).toMatchObject([{ lastError: 'The service answered 404' }]);
    expect(JSON.stringify(shown)).not.toMatch(/key-in-path|signing secret/);
  });

  it('reminds until someone acknowledges', async () => {
    const { raise, client, titles } = await watched({ reminderMinutes: 60 });
    const [id] = await raise({ key: 'Seen' }, { key: 'Unseen' });
    await expect.poll(titles).toEqual(['2 new alerts']);
    await client.call(api.alerts.acknowledge, { params: { id } });
    server.clock.advance(HOUR);
    await expect
      .poll(() => (server.clock.advance(SECOND), titles()))
      .toEqual(['2 new alerts', 'Still open: Unseen is down']);
  });

  it('defangs indicators, and says nothing of what is classified', async () => {
    const { raise, hook } = await watched();
    await raise(
      { key: 'bad.example', detector: 'indicator', signature: 'bad.example' },
      { key: 'Operation X', classification: 'secret' },
    );
    await expect
      .poll(() => hook.posts[0]?.json.text)
      .toBe('HIGH: bad[.]example is down\nHIGH: A classified alert');
    expect(hook.posts[0].text).not.toContain('Operation X');
  });

  it("forwards a visitor's message to the operator's channels that ask for it", async () => {
    const hook = await hookReceiver();
    await server.client.call(api.channels.create, {
      body: { kind: 'webhook', url: hook.url, secret, messages: true },
    });
    const body = JSON.stringify({
      name: 'Ann',
      email: 'ann@example.org',
      company: 'Acme',
      message: 'Hello',
    });
    await server.client.send('POST', '/api/contact', { body, anonymous: true });
    await expect
      .poll(() => hook.posts[0]?.json.text)
      .toBe('From Ann <ann@example.org>\nAcme\nHello');
  });
});

describe('each kind of channel', () => {
  const server = useServer();
  const NAME = '@everyone <b> <!channel> [x](y)';
  const TITLE = `HIGH: ${NAME} is down`;

  it("speaks its service's format, in which a hostile name stays text", async () => {
    const [{ add, raise, clear }, hook, mail] = [
      await tenantOf(server),
      await hookReceiver(),
      await mailReceiver(),
    ];
    const at = (kind, more = {}) => add({ kind, url: hook.url + kind, ...more });
    await Promise.all([
      ...['slack', 'teams', 'discord'].map((kind) => at(kind)),
      at('webhook', { secret }),
      at('telegram', { token: '12:ab', chat: '-100' }),
      at('ntfy', { topic: 'soc', token: 'tk_1' }),
      at('pagerduty', { token: 'routing-key' }),
      add({ kind: 'email', url: mail.url, from: 'soc@example.org', to: ['ann@example.org'] }),
    ]);
    const [alertId] = await raise({ key: NAME });
    await expect.poll(() => hook.posts.length + mail.mails.length).toBe(8);
    const sent = Object.fromEntries(hook.posts.map((post) => [post.path, post]));
    const link = `${server.url}/threats?alert=${alertId}`;

    expect(sent['/slack'].json).toMatchObject({
      text: 'HIGH: @everyone &lt;b&gt; &lt;!channel&gt; [x](y) is down',
      mrkdwn: false,
      blocks: [{ text: { type: 'plain_text', text: TITLE } }, { text: { type: 'plain_text' } }, {}],
    });
    expect(sent['/discord?wait=true'].json).toMatchObject({
      allowed_mentions: { parse: [] },
      embeds: [
        {
          title: String.raw`HIGH\: \@everyone \<b\> \<!channel\> \[x\](y) is down`,
          footer: { text: link },
        },
      ],
    });
    expect(sent['/teams'].json.attachments[0].content.body[0].inlines).toMatchObject([
      { type: 'TextRun', text: TITLE },
    ]);
    const { text, entities, chat_id } = sent['/telegram/bot12:ab/sendMessage'].json;
    expect([chat_id, text.slice(entities[0].length)]).toEqual(['-100', `\n${link}`]);
    expect(sent['/ntfy/']).toMatchObject({
      headers: { authorization: 'Bearer tk_1' },
      json: { topic: 'soc', title: TITLE, priority: 4 },
    });
    expect(mail.mails).toMatchObject([
      { subject: TITLE, text: `It failed.\n\n${link}\n`, to: [{ address: 'ann@example.org' }] },
    ]);
    const { headers, text: body } = sent['/webhook'];
    const expected = createHmac('sha256', secret)
      .update(`${headers['x-parapet-timestamp']}.${body}`)
      .digest('hex');
    expect(headers['x-parapet-signature']).toBe(`sha256=${expected}`);

    await clear(NAME);
    const incident = { routing_key: 'routing-key', dedup_key: `parapet-${alertId}` };
    await expect
      .poll(() =>
        hook.posts.filter(({ path }) => path === '/pagerduty/v2/enqueue').map(({ json }) => json),
      )
      .toMatchObject([
        { ...incident, event_action: 'trigger', payload: { severity: 'error' } },
        { ...incident, event_action: 'resolve' },
      ]);
  });

  it('says so when a mail server refuses some of the recipients', async () => {
    const { add, client } = await tenantOf(server);
    const mail = await mailReceiver({
      onRcptTo: ({ address }, _, done) => done(address.startsWith('gone') ? new Error('No') : null),
    });
    const to = ['ann@example.org', 'gone@example.org'];
    const { id } = await add({ kind: 'email', url: mail.url, from: 'soc@example.org', to });
    expect((await client.call(api.channels.test, { params: { id } })).error).toMatch(
      /refused 1 recipient/,
    );
    expect(mail.mails).toHaveLength(1);
  });

  it('tests a channel once, and names what went wrong', async () => {
    const [{ add, client, organisation }, hook, elsewhere] = [
      await tenantOf(server),
      await hookReceiver(),
      await hookReceiver(),
    ];
    const passwords = [];
    const mail = await mailReceiver({
      allowInsecureAuth: true,
      onAuth: ({ password }) => passwords.push(password),
    });
    const test = async (body) =>
      client.call(api.channels.test, { params: { id: (await add(body)).id } });
    const slack = { kind: 'slack', url: hook.url };

    expect(await test(slack)).toMatchObject({ status: 'sent', error: null });
    hook.reply = { status: 500 };
    expect(await test(slack)).toMatchObject({ status: 'failed', nextAttemptAt: null });
    hook.reply = { status: 302, headers: { location: elsewhere.url } };
    expect((await test(slack)).error).toBe('The address redirects; give the final one');
    const email = { kind: 'email', url: mail.url, from: 'a@example.org', to: ['b@example.org'] };
    expect((await test({ ...email, username: 'u', password: 'p' })).error).toMatch(/offers no TLS/);
    expect(passwords).toEqual([]);

    await server.client.call(api.organisations.update, {
      params: { id: organisation.id },
      body: { privateRanges: [] },
    });
    for (const body of [slack, email]) expect((await test(body)).status).toBe('failed');
    expect([hook.posts.length, mail.mails.length]).toEqual([3, 0]);
  });

  it.each([
    [{ kind: 'pigeon' }, 'kind'],
    [{ kind: 'slack', url: 'ftp://localhost' }, 'url'],
    [{ kind: 'webhook', url: 'http://localhost', secret: 'short' }, 'secret'],
    [{ kind: 'slack', url: 'http://localhost', filter: 'colour:red' }, 'filter'],
    [
      {
        kind: 'email',
        url: 'smtp://localhost',
        from: 'a@example.org',
        to: ['b\r\nBcc: c@example.org'],
      },
      'to.0',
    ],
  ])('refuses %j by its field', async (body, field) => {
    const { errors } = await server.client
      .call(api.channels.create, { body })
      .catch((error) => error);
    expect(Object.keys(errors)).toEqual([field]);
  });
});
