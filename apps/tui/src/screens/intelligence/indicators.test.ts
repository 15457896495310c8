import { importText, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();

it('shows why a value is listed, marks it, undoes that and looks up others', async () => {
  const { client } = await server.newOrganisation();
  await importText(client, 'feed.txt', 'evil.example\n');
  const { shows, press, screen } = open(client);
  await shows('● live');
  press('6');
  await shows(/evil\[\.\]example .*Malicious/);
  press('\r');
  await shows('From feed.txt');
  press('f');
  await shows('marked it as a false positive');
  press('u');
  await shows('Listed for detection');
  press('\x1b');
  await shows('Look up');
  press('lwww.evil[.]example 198.51.100.4\r');
  await shows('1 malicious; 1 not listed');
  expect(screen()).not.toContain('evil.example');
});
