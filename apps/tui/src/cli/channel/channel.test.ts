import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { hookReceiver } from '@parapet/testkit/receivers';
import { expect, it } from 'vitest';

const server = useServer();

it('adds and tests a channel, which never gets the token that the command signs in with', async () => {
  const [cli, hook] = [cliFor(server.client), await hookReceiver()];
  const refused = await cli(['channel', 'add', 'webhook', '--url', hook.url, '--key', 'short']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('--key') });

  const { id } = await cli.json(['channel', 'add', 'ntfy', '--url', hook.url, '--topic', 'soc']);
  hook.reply = { status: 403 };
  expect(await cli(['channel', 'test', id])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('answered 403'),
  });
  expect(hook.posts[0].headers).not.toHaveProperty('authorization');
});

it('routes by detector and tag, and edits only what is named', async () => {
  const [cli, hook] = [cliFor(server.client), await hookReceiver()];
  const route = ['--detector', 'indicator', 'website-*', '--tag', 'EU West', '--no-recoveries'];
  const { id } = await cli.json(['channel', 'add', 'slack', '--url', hook.url, ...route]);
  expect(await cli.json(['channel', 'edit', id, '--pause'])).toMatchObject({
    enabled: false,
    detectors: ['indicator', 'website-*'],
    tags: ['EU West'],
    recoveries: false,
    messages: false,
  });
  expect(await cli.json(['channel', 'edit', id, '--no-tag', '--recoveries'])).toMatchObject({
    enabled: false,
    tags: [],
    recoveries: true,
  });
});
