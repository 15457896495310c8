import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();

it('tunes and turns off a model from its details, which follow the change', async () => {
  const { press, shows } = open(server.client);
  await shows('dashboard');
  press(':models\r');
  await shows(/Beaconing.*No events/);
  press('\r');
  await shows(/no events of its kind: connections/);
  press('e');
  await shows(/Tune: Beaconing[^]*destination common +4/);
  press('\x7f0\r\r\r');
  await shows(/connections +10 connections/);
  press('f');
  await shows(/Status +Off/);
  const model = await server.client.call(api.models.get, { params: { id: 'beaconing' } });
  expect(model).toMatchObject({ enabled: false, parameters: [{ value: 10 }, {}, {}] });
});
