import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { api, DAY } from '@parapet/core';
import { ownServer, scratchFolder } from '@parapet/testkit';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { describe, expect, it } from 'vitest';

const root = await issueAuthority('Test Root');
const identity = async (options) =>
  tlsIdentity(await issueCertificate('localhost', { issuer: root, ...options }));

async function watch(options, settings = {}) {
  const authorities = join(scratchFolder(), 'ca.pem');
  writeFileSync(authorities, root.pem);
  const { client } = await ownServer({ env: { NODE_EXTRA_CA_CERTS: authorities } });
  const target = await webTarget({ tls: await identity(options) });
  const body = { url: target.urlAs('localhost'), name: 'Shop', ...settings };
  const params = { id: (await client.call(api.websites.create, { body })).id };
  await expect.poll(() => client.call(api.monitoringLogs.list)).not.toEqual([]);
  return {
    client,
    params,
    serve: async (next) => target.serveCertificate(await identity(next)),
    check: () => client.call(api.websites.check, { params }),
    alerts: () =>
      client.call(api.alerts.list, { query: { status: 'all', q: 'category:certificate' } }),
  };
}

describe('certificate monitoring', () => {
  it('warns at 30 days, is critical at 7 even if the warning was closed, and clears on renewal', async () => {
    const site = await watch({ daysLeft: 31 });
    expect(await site.check()).toMatchObject([
      { status: 'ok' },
      { checkType: 'ssl', status: 'ok' },
      { checkType: 'security' },
    ]);
    const { certificateExpiresAt } = await site.client.call(api.websites.get, {
      params: site.params,
    });
    expect((Date.parse(certificateExpiresAt) - Date.now()) / DAY).toBeCloseTo(31, 1);

    await site.serve({ daysLeft: 29.5 });
    expect((await site.check())[1]).toMatchObject({
      status: 'warning',
      errorMessage: expect.stringMatching(/in 29 days/),
    });
    const [{ id, severity }] = await site.alerts();
    expect(severity).toBe('medium');
    await site.client.call(api.alerts.close, { params: { id }, body: { verdict: 'true' } });
    await site.serve({ daysLeft: 20 });
    await site.check();
    expect(await site.alerts()).toHaveLength(1);

    await site.serve({ daysLeft: 6 });
    expect(await site.check()).toMatchObject([{ status: 'ok' }, { status: 'critical' }, {}]);
    expect((await site.alerts())[0]).toMatchObject({ status: 'open', severity: 'high' });
    await site.serve({ daysLeft: 90 });
    await site.check();
    expect((await site.alerts())[0]).toMatchObject({ status: 'closed', verdict: null });
  });

  it('keeps the alert open once the certificate has expired', async () => {
    const site = await watch({ daysLeft: 2 });
    await site.serve({ daysLeft: -1 });
    const expired = { status: 'critical', errorMessage: expect.stringMatching(/expired on/) };
    expect(await site.check()).toMatchObject([expired, expired]);
    expect(await site.alerts()).toMatchObject([
      { status: 'open', description: expired.errorMessage },
    ]);
  });

  it('names a missing intermediate, and still warns of the expiry', async () => {
    const site = await watch({
      issuer: await issueAuthority('Middle', { issuer: root }),
      daysLeft: 10,
    });
    expect((await site.check())[1].findings).toMatchObject([
      {
        problem: expect.stringContaining('"Middle"'),
        fix: expect.stringContaining('intermediate'),
      },
      { problem: expect.stringContaining('expires on') },
    ]);
  });

  it('closes its alert and checks no more when it is switched off', async () => {
    const site = await watch({ daysLeft: 2 });
    await site.client.call(api.websites.update, {
      params: site.params,
      body: { sslMonitoring: false },
    });
    expect(await site.check()).toMatchObject([{ checkType: 'uptime' }, { checkType: 'security' }]);
    expect(await site.alerts()).toMatchObject([{ status: 'closed' }]);
  });
});
