import { api, SECOND } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { hookReceiver } from '@parapet/testkit/receivers';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { Digests } from './digests';

const server = useServer();
const WAVES = 4;
const SITES_IN_A_WAVE = 25;

it('tells of a hundred sites that fail, and recover over half a minute, in two messages', async () => {
  const { client, clock } = server;
  const [chat, pager] = [await hookReceiver(), await hookReceiver()];
  await client.call(api.channels.create, { body: { kind: 'ntfy', url: chat.url, topic: 'soc' } });
  await client.call(api.channels.create, {
    body: { kind: 'pagerduty', url: pager.url, token: 'key' },
  });
  const waves = [];
  for (let wave = 0; wave < WAVES; wave += 1) {
    const target = await webTarget();
    const ids = [];
    for (let site = 0; site < SITES_IN_A_WAVE; site += 1) {
      const body = {
        name: `Site ${wave}.${site}`,
        url: `${target.url}${site}`,
        failuresBeforeAlert: 1,
        securityScanning: false,
      };
      ids.push((await client.call(api.websites.create, { body })).id);
    }
    waves.push({ target, ids });
  }

  async function spreadOverHalfAMinute(status) {
    for (const { target, ids } of waves) {
      target.respondWith({ status });
      await Promise.all(ids.map((id) => client.call(api.websites.check, { params: { id } })));
      clock.advance(10 * SECOND);
      await server.get(Digests).closeDue();
    }
    clock.advance(20 * SECOND);
  }
  const titles = () => chat.posts.map(({ json }) => json.title);

  await spreadOverHalfAMinute(503);
  await expect.poll(titles).toEqual(['100 new alerts']);
  await spreadOverHalfAMinute(200);
  await expect.poll(titles).toEqual(['100 new alerts', '100 alerts closed']);
  await expect
    .poll(() => pager.posts.map(({ json }) => json.event_action))
    .toEqual(['trigger', 'resolve']);
  expect(pager.posts[1].json.dedup_key).toBe(pager.posts[0].json.dedup_key);
});
