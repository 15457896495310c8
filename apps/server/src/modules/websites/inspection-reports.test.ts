import { api } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { monitor, watching } from './monitor.fixture';

const GUARDED = { 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' };
const loading = (...hosts: string[]) => ({
  body: hosts
    .map((host) => `<script src="https://${host}/a.js?key=1" integrity="sha256-x"></script>`)
    .join(''),
});

describeOnEachDatabase('what changes on a website', (database) => {
  const server = useServer({ database });

  async function watch(first) {
    const { site, target, client } = await watching(server)(first);
    const alertsAfter = async (behaviour) => {
      target.respondWith(behaviour);
      await site.check();
      return site.alerts();
    };
    return { site, client, alertsAfter };
  }

  it('alerts when the score drops, names why, and resolves when it is back', async () => {
    const { site, alertsAfter } = await watch({ headers: GUARDED });
    expect((await site.report()).security).toMatchObject({ score: 35, grade: 'D' });
    expect(await alertsAfter({})).toMatchObject([
      {
        category: 'hardening',
        description: expect.stringMatching(/^It fell from 35 \(D\) to 10 \(F\)\..*nosniff/),
      },
    ]);
    expect(await alertsAfter({ headers: { 'x-frame-options': 'DENY' } })).toMatchObject([
      { count: 1 },
    ]);
    expect(await alertsAfter({ headers: GUARDED })).toEqual([]);
  });

  it('alerts once for each script origin that it has not seen before', async () => {
    const { client, alertsAfter } = await watch(loading('cdn.test'));
    expect(await alertsAfter(loading())).toEqual([]);
    expect(await alertsAfter(loading('cdn.test'))).toEqual([]);
    const [alert] = await alertsAfter(loading('cdn.test', 'skim.test'));
    expect(alert).toMatchObject({
      severity: 'high',
      description: 'The page has started to load scripts from https://skim.test.',
    });
    await client.call(api.alerts.close, { params: { id: alert.id }, body: { verdict: 'benign' } });
    expect(await alertsAfter(loading('skim.test'))).toEqual([]);
  });

  it('shows a renewal at the next scheduled check, and alerts only when the issuer is another', async () => {
    const [usual, strange] = [await issueAuthority('Usual CA'), await issueAuthority('Strange CA')];
    const from = async (issuer) => tlsIdentity(await issueCertificate('localhost', { issuer }));
    const target = await webTarget({ tls: await from(usual) });
    const { client } = await server.newOrganisation();
    const site = await monitor(client, target.urlAs('localhost'), {
      caCertificate: usual.pem + strange.pem,
      checkInterval: 60,
    });
    const leafAfter = async (checks: number, issuer?) => {
      if (issuer) target.serveCertificate(await from(issuer));
      if (checks > 1) server.clock.advance(60_000);
      await site.checksDone(checks);
      return (await site.report()).certificate.chain[0];
    };

    const first = await leafAfter(1);
    expect(await leafAfter(2)).toEqual(first);
    expect((await site.logs()).filter(({ checkType }) => checkType === 'ssl')).toHaveLength(1);
    expect((await leafAfter(3, usual)).fingerprint).not.toBe(first.fingerprint);
    expect(await site.alerts()).toEqual([]);
    expect((await leafAfter(4, strange)).issuer).toBe('Strange CA');
    expect(await site.alerts()).toMatchObject([
      { category: 'tampering', description: expect.stringMatching(/"Strange CA".*"Usual CA"/) },
    ]);
  });
});
