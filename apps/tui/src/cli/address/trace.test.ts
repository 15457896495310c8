import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { startEsplora } from '@parapet/testkit/explorers';
import { expect, it, onTestFinished } from 'vitest';

const ORIGIN = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const EXCHANGE = '1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2';

const server = useServer();

it('sets an explorer, prints where funds went as a tree, and removes the explorer', async () => {
  const [cli, explorer] = [cliFor(server.client), await startEsplora()];
  onTestFinished(() => explorer.stop());
  const { chain, settings, requests } = explorer;
  chain.spend([], { [ORIGIN]: 100_000_000 });
  chain.spend([ORIGIN], { first: 75_000_000, second: 25_000_000 });
  chain.mine('2024-03-01');
  chain.spend(['first'], { [EXCHANGE]: 75_000_000 });
  const body = { address: EXCHANGE, kind: 'exchange', name: 'Coins Ltd' };
  await server.client.call(api.addressLabels.set, { body });

  const set = ['explorer', 'set', 'esplora', settings.url, '--own', '--key', '-'];
  expect(await cli.json(set, { input: 'piped-key\n' })).toMatchObject({ automatic: true });
  const { status, stdout } = await cli(['address', 'trace', ORIGIN]);
  expect(status).toBe(0);
  expect(stdout.split('\n').slice(0, 8)).toEqual([
    `${ORIGIN}  sent 1 BTC`,
    '├─ first  0.75 BTC',
    `│  └─ ${EXCHANGE}  0.75 BTC  unconfirmed  Coins Ltd (The team's labels)`,
    '└─ second  0.25 BTC  [Still there]',
    '',
    'Exposure',
    "  75.0%  0.75 BTC  Coins Ltd (The team's labels)",
    `    ${ORIGIN} → first → ${EXCHANGE}`,
  ]);
  expect(stdout).toContain('A heuristic');
  expect(requests[0].headers.authorization).toBe('Bearer piped-key');

  const { host } = new URL(settings.url);
  expect((await cli(['explorer', 'test', host])).status).toBe(0);
  await cli.json(['explorer', 'rm', host, '--yes']);
  expect(await cli.json(['explorer', 'list'])).toEqual([]);
});
