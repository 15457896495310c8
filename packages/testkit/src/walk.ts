import type { ApiClient, HttpReply } from '@parapet/api-client';
import {
  api,
  DAY,
  fillPath,
  type Message,
  type NamedEndpoint,
  type Resource,
  type SentBody,
} from '@parapet/core';
import { pcapOf } from '@parapet/engines/making-captures';
import { caseSamples } from './walk-cases';
import { fillMemory, memorySamples } from './walk-memory';
import { WALLET } from './walk-wallets';
import { importText } from './import-text';
import { newPerson } from './people';
import { stixBundle, stixObject } from './stix';

/** Something of every kind that an organisation can own, each holding the marker in its text. */
export interface Holdings {
  marker: string;
  siteUrl: string;
  ids: Partial<Record<Resource, string>>;
}

export interface SampleRequest {
  query?: Record<string, string>;
  body?: unknown;
  file?: string;
  headers?: Record<string, string>;
}

const SIGN_IN = {
  'event.category': 'authentication',
  'event.action': 'login',
  'event.outcome': 'success',
  'user.name': 'ann',
};

const logOf = (marker: string, fields = {}): string =>
  `${JSON.stringify({ '@timestamp': new Date(), 'source.ip': '203.0.113.7', message: marker, ...fields })}\n`;

const trafficOf = (marker: string): string =>
  [{ 'event.dataset': 'flow' }, { 'event.dataset': 'dns', 'dns.question.name': marker }]
    .map((fields) => logOf(marker, fields))
    .join('');

const storyOf = (name: string): string =>
  stixBundle(
    ...['intrusion-set', 'campaign', 'attack-pattern', 'malware'].map((type) =>
      stixObject(type, name),
    ),
  );

const ruleOf = (title: string, id = crypto.randomUUID() as string): string =>
  `title: ${title}\nid: ${id}\ndetection: { found: [never in a log], condition: found }\n`;

const windowOf = (name: string): SentBody<typeof api.maintenanceWindows.create> => ({
  name,
  timeZone: 'UTC',
  date: '2020-01-01',
  time: '02:00',
  durationMinutes: 5,
  everyWebsite: true,
});

const suppressionOf = (reason: string): SentBody<typeof api.suppressions.create> => ({
  q: 'hosts:nowhere',
  reason,
  expiresAt: new Date(Date.now() + DAY).toISOString(),
});

/** When a feature stores a new kind of thing, it adds one here. */
export async function fillOrganisation(
  client: ApiClient,
  marker: string,
  siteUrl: string,
): Promise<Holdings> {
  const site = await client.call(api.websites.create, { body: { name: marker, url: siteUrl } });
  await client.call(api.websites.check, { params: { id: site.id } });
  const job = await client.call(api.websites.create, {
    body: { name: `${marker} job`, type: 'push', alertsEnabled: false },
  });
  await fetch(`${job.pushUrl}?status=down`);
  const maintenance = await client.call(api.maintenanceWindows.create, { body: windowOf(marker) });
  const statusPage = await client.call(api.statusPages.create, {
    body: { name: `page-${site.id}`, title: marker, groups: [{ websiteIds: [site.id] }] },
  });
  await importText(client, `${marker}.txt`, `203.0.113.7\n${WALLET}\n`);
  const [mark] = await client.call(api.indicatorMarks.create, {
    body: { kind: 'allowed', values: ['ours.example'], note: marker },
  });
  await importText(
    client,
    `${marker}.json`,
    JSON.stringify(
      {
        name: marker,
        version: 1,
        description: marker,
        type: 'cidr',
        list: ['192.0.2.0/24'],
        matching_attributes: ['ip-src'],
      },
      null,
      1,
    ),
  );
  await importText(client, `${marker}.stix.json`, storyOf(marker));
  const [actor] = await client.all(api.knowledge.actors);
  const [warningList] = await client.all(api.warningLists.list);
  const blockList = await client.call(api.blockLists.create, { body: { name: marker } });
  const hunt = await client.call(api.savedHunts.create, {
    body: { name: marker, query: 'absent:*', everyMinutes: 1440 },
  });
  const imported = await importText(client, `${marker}.jsonl`, trafficOf(marker));
  const [flow] = await client.all(api.networkSessions.list);
  await importText(client, `${marker}.pcap`, pcapOf([]));
  const channel = await client.call(api.channels.create, {
    body: { kind: 'slack', name: marker, url: siteUrl },
  });
  await client.call(api.channels.test, { params: { id: channel.id } });
  const [rule] = await client.call(api.rules.create, { body: { text: ruleOf(marker) } });
  const source = await client.call(api.sources.create, { body: { name: marker, url: siteUrl } });
  const [alert] = await client.all(api.alerts.list);
  const suppression = await client.call(api.suppressions.create, { body: suppressionOf(marker) });
  const response = await client.call(api.responses.create, {
    body: { kind: 'block', detector: 'leak-watch', minutes: 5 },
  });
  const block = await client.call(api.responseActions.block, {
    body: { address: '203.0.113.9', minutes: 60, reason: marker },
  });
  const term = await client.call(api.watchedTerms.create, { body: { term: 'watched.example' } });
  const post = {
    post_title: term.term,
    group_name: marker,
    discovered: new Date(),
    description: '',
  };
  await importText(client, `${marker}-leaks.json`, JSON.stringify([post]));
  const file = Buffer.from(JSON.stringify({ message: marker, ...SIGN_IN, 'host.name': marker }));
  await client.call(api.intake.events, { query: { host: marker }, file });
  const [sender] = await client.all(api.senders.list);
  const user = await newPerson(client, { name: marker, role: 'viewer' });
  const { session } = await user.client.call(api.session.get);
  const token = await client.call(api.tokens.create, { body: { name: marker, role: 'viewer' } });
  const opened = await client.call(api.cases.create, { body: { title: marker } });
  const label = await client.call(api.addressLabels.set, {
    body: { address: WALLET, kind: 'ransomware', name: marker },
  });
  const { walletId } = await client.call(api.addresses.analyze, { body: { address: WALLET } });
  const sample = await importText(client, `${marker}.sh`, `#!/bin/sh\necho ${marker}\n`);
  const sandbox = await client.call(api.sandboxes.create, { body: { name: marker, url: siteUrl } });
  return {
    marker,
    siteUrl,
    ids: {
      addressLabels: label.id,
      alerts: alert?.id,
      blockLists: blockList.id,
      cases: opened.id,
      channels: channel.id,
      cryptoWallets: walletId ?? undefined,
      imports: imported.id,
      indicatorMarks: mark?.id,
      knowledge: actor?.id,
      warningLists: warningList?.id,
      maintenanceWindows: maintenance.id,
      malwareAnalyses: sample.id,
      ...(await fillMemory(client, marker)),
      networkSessions: flow?.id,
      organisations: site.organisationId,
      senders: sender?.id,
      rules: rule?.id,
      responseActions: block.id,
      responses: response.id,
      sandboxes: sandbox.id,
      savedHunts: hunt.id,
      sessions: session?.id,
      sources: source.id,
      statusPages: statusPage.id,
      suppressions: suppression.id,
      tokens: token.id,
      users: user.id,
      watchedTerms: term.id,
      websites: site.id,
    },
  };
}

const VISITOR = { name: 'A Visitor', email: 'visitor@example.com' };

/** Sends the contact form, and finds the message in the operator's inbox. */
export async function leaveMessage(
  operator: ApiClient,
  message: string,
): Promise<Message | undefined> {
  await operator.call(api.messages.contact, { body: { ...VISITOR, company: 'Example', message } });
  return (await operator.all(api.messages.list)).find((stored) => stored.message === message);
}

let serial = 0;

/** A valid request for each endpoint that needs more than an id. */
function sampleRequest(name: string, { siteUrl, ids }: Holdings): SampleRequest {
  const fresh = `sample-${++serial}`;
  const upload = { query: { name: `${fresh}.jsonl` }, file: logOf(fresh) };
  const bulk = { query: { host: fresh }, file: `{"create":{}}\n${logOf(fresh)}` };
  const samples: Record<string, SampleRequest> = {
    'addresses.analyze': { body: { address: WALLET } },
    'addresses.find': { body: { text: `Pay to ${WALLET}.` } },
    'addresses.screen': { body: { addresses: [WALLET] } },
    'addressLabels.set': { body: { address: `0x${'1'.repeat(40)}`, kind: 'mixer', name: fresh } },
    'alerts.assign': { body: { assignee: null } },
    'alerts.bulk': { body: { action: 'acknowledge', q: '*' } },
    'alerts.comment': { body: { comment: fresh } },
    'alerts.close': { body: { verdict: 'benign' } },
    'backups.schedule': { body: { keep: 3 } },
    'baselines.get': { query: { kind: 'user', name: 'ann' } },
    'blockLists.create': { body: { name: fresh } },
    ...caseSamples(fresh, siteUrl),
    'channels.create': { body: { kind: 'slack', url: siteUrl } },
    'channels.update': { body: { enabled: false } },
    'cryptoWallets.update': { body: { note: fresh } },
    'explorers.set': { body: { kind: 'blockscout', url: siteUrl } },
    'hunts.surroundings': { query: { event: 'absent-1' } },
    'hunts.tail': { body: {} },
    'imports.create': upload,
    'imports.detect': upload,
    'indicatorExports.download': { query: { format: 'stix', audience: 'red' } },
    'indicatorMarks.create': { body: { kind: 'false-positive', values: [`${fresh}.example`] } },
    'indicators.extract': { file: '203.0.113.7' },
    'indicators.lookUpMany': { body: { values: ['203.0.113.7'] } },
    'indicators.lookUp': { query: { value: '203.0.113.7' } },
    // Only a sender's first event is audited.
    'intake.alerts': { query: { product: fresh }, file: '{"title":"Sample"}' },
    'intake.bulk': bulk,
    'intake.bulkToIndex': bulk,
    'intake.events': { query: { host: fresh }, file: logOf(fresh) },
    'listeners.create': { body: { name: fresh, port: 0 } },
    'retention.update': { body: { days: 500 } },
    'senders.update': { body: { muted: true } },
    'knowledge.indicatorGraph': { query: { value: '203.0.113.7' } },
    'maintenanceWindows.create': { body: windowOf(fresh) },
    'maintenanceWindows.update': { body: windowOf(fresh) },
    'malwareAnalyses.detonate': { body: { environmentId: ids.sandboxes ?? 'absent' } },
    'malwareAnalyses.repeat': { body: {} },
    ...memorySamples(fresh),
    'messages.contact': { body: { ...VISITOR, company: 'Example', message: fresh } },
    'messages.mark': { body: { unread: false } },
    'messages.support': { body: { ...VISITOR, subject: 'Help', message: fresh } },
    'models.configure': { body: { enabled: true } },
    'models.update': { body: { reset: true } },
    'organisations.create': { body: { name: fresh } },
    'organisations.update': { body: { name: fresh } },
    'rules.backtest': { body: { text: ruleOf(fresh) } },
    'rules.bulk': { body: { q: 'origin:own', severity: 'low' } },
    'rules.check': { body: { text: ruleOf(fresh) } },
    'rules.create': { body: { text: ruleOf(fresh), enabled: false } },
    'rules.rewrite': { body: { text: ruleOf(fresh, ids.rules), version: 1 } },
    'rules.share': { body: { q: 'origin:own' } },
    'rules.update': { body: { severity: 'high' } },
    'responseActions.block': { body: { address: '203.0.113.10', minutes: 5 } },
    'responses.configure': { body: { automatic: false } },
    'responses.create': { body: { kind: 'block', detector: 'indicator', minutes: 5 } },
    'sandboxes.create': { body: { name: fresh, url: siteUrl } },
    'savedHunts.create': { body: { name: fresh, query: '*' } },
    'savedHunts.update': { body: { threshold: 5 } },
    'siteFiles.apply': { file: `websites: [{ name: ${fresh}, type: push }]` },
    'siteFiles.import': { file: `${siteUrl}/${fresh}` },
    'siteTexts.update': { body: { operatorName: fresh, version: 0 } },
    'sources.create': { body: { name: fresh, url: siteUrl } },
    // Without a mirror, it would call the real services.
    'sources.enableRecommended': { body: { mirror: siteUrl } },
    'sources.update': { body: { intervalMinutes: 90 } },
    'statusPages.create': { body: { name: fresh } },
    'statusPages.preview': { body: { groups: [{ tags: ['any'] }], publicNames: {} } },
    'statusPages.update': { body: { notice: fresh } },
    'suppressions.create': { body: suppressionOf(fresh) },
    'suppressions.extend': { body: { expiresAt: new Date(Date.now() + 2 * DAY).toISOString() } },
    'suppressions.preview': { query: { q: '*' } },
    'tokens.create': { body: { role: 'viewer' } },
    'traces.run': { body: { address: WALLET } },
    'users.invite': { body: { name: fresh, role: 'viewer' } },
    'users.update': { body: { role: 'analyst' } },
    'watchedTerms.create': { body: { term: `${fresh}.example` } },
    'websites.bulk': { body: { action: 'tag', q: '*', tags: [fresh] } },
    'websites.create': { body: { name: fresh, url: `${siteUrl}/${fresh}` } },
    'websites.update': { body: { checkInterval: 600 } },
  };
  return samples[name] ?? {};
}

/** Calls an endpoint, aimed at these holdings, whatever the answer. */
export function visit(
  client: ApiClient,
  { name, resource, endpoint }: NamedEndpoint,
  holdings: Holdings,
): Promise<HttpReply> {
  const { query, body, file, headers } = sampleRequest(name, holdings);
  const path = fillPath(endpoint, () => holdings.ids[resource] ?? 'absent');
  return client.send(endpoint.method, `${path}?${new URLSearchParams(query)}`, {
    body: file ? Buffer.from(file) : JSON.stringify(body),
    headers,
  });
}
