import { importText, useServer } from '@parapet/testkit';
import { ransomLookReply } from '@parapet/testkit/intel-replies';
import { expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();

it('watches a name, and shows its notice, its place and the forecast', async () => {
  await importText(server.client, 'recent.json', ransomLookReply('Wren Works'));
  const { screen, shows, press } = open(server.client);
  await shows('● live');
  press(':leaks\r');
  await shows('Nothing is watched');
  expect(screen()).toContain('[leaks]');
  press('a');
  await shows(/All notices.*Wren Works/s);
  press(']aWren Works\r');
  await shows('named in 1 stored notice');
  press('2C');
  await shows(/Alerts +1.*Middle East/s);
  press('\x1b');
  await shows('Alerts: unclosed');
  press('p');
  await shows('Not enough history');
});
