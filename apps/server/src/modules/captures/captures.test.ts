import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { api } from '@parapet/core';
import {
  clientHello,
  Connection,
  dnsQuery,
  dnsResponse,
  httpMessage,
  httpReply,
  pcapOf,
  pcapOfFrames,
  tlsRecord,
  udpPacket,
} from '@parapet/engines/making-captures';
import { useServer } from '@parapet/testkit';
import { zipOf } from '@parapet/testkit/archives';
import { importText } from '@parapet/testkit/import-text';
import { describe, expect, it } from 'vitest';

const START = 1_700_000_000_000_000;
const LAPTOP = { ip: '192.0.2.1', port: 50_000 };
const RESOLVER = { ip: '192.0.2.53', port: 53 };
const to = (port) =>
  new Connection({ client: LAPTOP, server: { ip: '198.51.100.2', port } }, START).open();

const QUESTION = { id: 1, name: 'files.example' };
const LOOKUP = [
  udpPacket(LAPTOP, RESOLVER, dnsQuery(QUESTION)),
  udpPacket(RESOLVER, LAPTOP, dnsResponse(QUESTION, ['198.51.100.2'])),
].map((bytes) => ({ time: START, bytes }));
const TLS = to(443).send('client', tlsRecord(22, clientHello({ serverName: 'sni.example' })));
const request = (path) => httpMessage(`GET ${path} HTTP/1.1`, { Host: 'files.example' });
const REPLY = httpReply(Buffer.from('abc'));
const MD5_OF_ABC = '900150983cd24fb0d6963f7d28e17f72';
const WEB = to(80).send('client', request('/first')).send('server', REPLY);
const PACKETS_OF_FIRST = WEB.packets.length;
WEB.send('client', request('/second')).send('server', REPLY).close();

const PACKETS = [...LOOKUP, ...TLS.close().packets, ...WEB.packets];
const CAPTURE = pcapOf(PACKETS);

const server = useServer();
const newClient = async () => (await server.newOrganisation()).client;
const hunt = (client, q) => client.all(api.events.list, { query: { q, sort: '@timestamp' } });
const WEB_FLOW = 'event.dataset:flow and destination.port:80';

describe('importing a capture', () => {
  it('shows its events to indicators and rules, and the same packets again add nothing', async () => {
    const client = await newClient();
    await importText(client, 'first.pcap', pcapOf(TLS.packets));
    const [hello] = await hunt(client, 'event.dataset:tls');
    const listed = ['sni.example', MD5_OF_ABC, hello['tls.client.ja3'], hello['tls.client.ja4']];

    const other = await newClient();
    await importText(other, 'bad.txt', `${listed.join('\n')}\n`);
    const rules = Object.entries({
      dns: 'query: files.example',
      proxy: 'c-uri: /second',
      firewall: 'dst_port: 443',
      network_connection: 'DestinationPort: 80',
    }).map(
      ([category, test]) =>
        `title: ${category}\nlevel: high\nlogsource: { category: ${category} }\ndetection: { found: { ${test} }, condition: found }\n`,
    );
    await importText(other, 'rules.yml', rules.join('---\n'));
    expect(await importText(other, 'office.pcap', CAPTURE)).toMatchObject({
      format: 'pcap',
      records: PACKETS.length,
      skipped: 0,
      alerts: listed.length + rules.length,
      warnings: [],
    });

    for (const [file, duplicates] of [
      [CAPTURE, PACKETS.length],
      [gzipSync(CAPTURE), PACKETS.length],
      [pcapOf(LOOKUP), LOOKUP.length],
    ]) {
      const again = await importText(other, 'copy', file);
      expect(again).toMatchObject({ status: 'done', records: 0, duplicates, alerts: 0 });
    }
    expect(await hunt(other, '*')).toHaveLength(7);
    // It begins alike, and is another capture.
    const parted = await importText(other, 'parted.pcap', pcapOf([...LOOKUP, ...WEB.packets]));
    expect(parted.duplicates).toBe(0);
  });

  it('adds only the new packets of one that grew, even from the middle of a packet', async () => {
    const client = await newClient();
    const known = PACKETS.length - WEB.packets.length + PACKETS_OF_FIRST;
    const start = CAPTURE.subarray(0, pcapOf(PACKETS.slice(0, known)).length + 20);
    const { warnings } = await importText(client, 'office.pcap', start);
    expect(warnings).toEqual([expect.stringContaining(`cut short after ${known} packets`)]);
    expect(await importText(client, 'office.pcap', CAPTURE)).toMatchObject({
      records: PACKETS.length - known,
      duplicates: known,
    });

    expect(await hunt(client, '*')).toHaveLength(8);
    expect(await hunt(client, WEB_FLOW)).toMatchObject([
      { 'network.packets': PACKETS_OF_FIRST, 'flow.state': 'open' },
      {
        'network.packets': WEB.packets.length - PACKETS_OF_FIRST,
        'flow.state': 'closed',
        'event.action': 'continued',
      },
    ]);
    expect(await client.all(api.captures.list)).toMatchObject([
      { packets: PACKETS.length, warnings: [] },
    ]);
    const whole = await newClient();
    await importText(whole, 'office.pcap', CAPTURE);
    for (const figures of [api.network.summary, api.network.overview])
      expect(await client.call(figures)).toEqual(await whole.call(figures));
  });

  it('counts packets that give no event', async () => {
    const client = await newClient();
    const frames = [{ time: START, bytes: Buffer.from('00000000000000000000000008060001', 'hex') }];
    const files = { empty: pcapOf([]), arp: pcapOfFrames(frames), odd: pcapOfFrames(LOOKUP, 147) };
    const imports = [];
    for (const [name, file] of Object.entries(files))
      imports.push(await importText(client, name, file));
    expect(imports).toMatchObject([
      { status: 'done', records: 0 },
      { status: 'done', records: 1, skipped: 0 },
      { records: 2, skipped: 2, warnings: [expect.stringContaining('link type 147')] },
    ]);
    expect(await client.all(api.captures.list, { query: { sort: 'file' } })).toMatchObject([
      { notIp: 1, undecoded: 0 },
      { packets: 0 },
      { notIp: 0, undecoded: 2 },
    ]);
  });

  it('is the same in an archive, alone or beside logs', async () => {
    const client = await newClient();
    const cut = zipOf({ 'cut.pcap': CAPTURE.subarray(0, -5), 'notes.txt': 'Seen on Monday' });
    expect(await importText(client, 'first.zip', cut)).toMatchObject({
      records: PACKETS.length - 1,
      warnings: [
        expect.stringContaining('notes.txt'),
        expect.stringMatching(/^cut.pcap: .*cut short/),
      ],
    });
    const log = '{"@timestamp":"2025-03-01T10:00:00Z","message":"up"}\n';
    const both = zipOf({ 'app.jsonl': log, 'office.pcap': CAPTURE });
    expect(await importText(client, 'second.zip', both)).toMatchObject({
      records: 2,
      duplicates: PACKETS.length - 1,
    });
    expect(await client.all(api.captures.list)).toMatchObject([
      { file: 'second.zip/office.pcap', packets: PACKETS.length },
    ]);
    const sessions = await client.all(api.networkSessions.list);
    const id = sessions.find(({ protocol }) => protocol === 'http').id;
    expect(await client.call(api.networkSessions.get, { params: { id } })).toMatchObject({
      capture: 'second.zip/office.pcap',
    });
    expect((await client.call(api.captures.stream, { params: { id } })).turns).not.toEqual([]);
  });
});

describe('a session', () => {
  it('gives its stream and its own pcap to its owner, audited, while its file is stored', async () => {
    const client = await newClient();
    const { sha256 } = await importText(client, 'office.pcap.gz', gzipSync(CAPTURE, { level: 1 }));
    const [flow] = await hunt(client, WEB_FLOW);
    const params = { id: flow['event.id'] };

    const { turns, isCut } = await client.call(api.captures.stream, { params });
    expect(turns.map(({ from, base64 }) => [from, Buffer.from(base64, 'base64')])).toEqual([
      ['source', request('/first')],
      ['destination', REPLY],
      ['source', request('/second')],
      ['destination', REPLY],
    ]);
    expect(isCut).toBe(false);
    expect(await client.call(api.captures.stream, { params, query: { bytes: 3 } })).toEqual({
      turns: [{ from: 'source', base64: btoa('GET'), missing: 0 }],
      isCut: true,
    });
    expect(await buffer(client.download(api.captures.download, { params }))).toEqual(
      pcapOf(WEB.packets),
    );
    const trail = await client.all(api.audit.list, { query: { q: 'action:capture.*' } });
    expect(trail).toHaveLength(3);

    const stranger = await newClient();
    await expect(stranger.call(api.captures.stream, { params })).rejects.toMatchObject({
      status: 404,
    });
    rmSync(join(server.dataDir, 'evidence', sha256));
    await expect(client.call(api.captures.stream, { params })).rejects.toMatchObject({
      code: 'capture_expired',
    });
  });
});

describe("Suricata's alerts", () => {
  const eve = (second, action, alert = {}) =>
    `${JSON.stringify({
      timestamp: `2025-03-03T09:00:0${second}.000000+0000`,
      flow_id: second,
      event_type: 'alert',
      src_ip: '203.0.113.7',
      dest_ip: '192.0.2.10',
      proto: 'TCP',
      alert: {
        action,
        signature_id: 9000001,
        signature: 'LOCAL Lookup in a header',
        category: 'Attempted Administrator Privilege Gain',
        severity: 1,
        metadata: { cve: ['CVE_2021_44228'], mitre_technique_id: ['T1190', 'T1059_004'] },
        ...alert,
      },
    })}\n`;

  it('become alerts, from files and live, and are blocked only where it says so', async () => {
    const client = await newClient();
    const ping = { signature_id: 7, signature: 'Ping', category: '', severity: 3, metadata: {} };
    const log = eve(1, 'allowed') + eve(2, 'blocked') + eve(3, 'allowed', ping);
    expect(await importText(client, 'eve.json', log)).toMatchObject({ alerts: 3 });
    await client.call(api.intake.events, { query: {}, file: Buffer.from(eve(4, 'allowed')) });

    const alerts = await client.all(api.alerts.list, { query: { sort: 'firstSeen' } });
    expect(alerts).toMatchObject([
      {
        detector: 'suricata:9000001',
        title: 'LOCAL Lookup in a header: 203.0.113.7',
        target: '192.0.2.10',
        severity: 'high',
        category: 'exploit',
        tags: ['CVE-2021-44228'],
        techniques: ['T1190', 'T1059.004'],
        count: 2,
        blocked: false,
      },
      { detector: 'suricata:9000001', count: 1, blocked: true },
      { detector: 'suricata:7', severity: 'low', category: 'suspicious', blocked: false },
    ]);
    const events = await hunt(client, alerts[0].query);
    expect(events).toHaveLength(2);
    expect(await client.all(api.alerts.detectors, { query: { q: 'kind:suricata' } })).toMatchObject(
      [{ alerts: 2, blocked: 1, status: 'active' }, { alerts: 1 }],
    );
    await expect(
      client.call(api.captures.stream, { params: { id: events[0]['event.id'] } }),
    ).rejects.toMatchObject({ status: 409, code: 'not_captured' });
  });
});
