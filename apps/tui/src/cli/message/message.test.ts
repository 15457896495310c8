import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { expect, it } from 'vitest';

const server = useServer();

it("lists and shows a message, without passing a visitor's escape sequences on", async () => {
  const message = 'First line\n\x1b[2JSecond line';
  await server.client.call(api.messages.support, {
    body: { name: 'Zoë', email: 'zoe@example.com', subject: 'Help', message },
  });
  const cli = cliFor(server.client);
  const [id, ...row] = (await cli(['message', 'list', '-q', 'unread:true'])).stdout.split('\t');
  expect(row.slice(0, 5)).toEqual(['UNREAD', 'Help', 'Zoë', 'zoe@example.com', 'Support']);

  const { stdout } = await cli(['message', 'show', id]);
  expect(stdout).toMatch(/Message\tFirst line\nMessage\t.*Second line\n/);
  expect(stdout).not.toContain('\x1b');

  expect(await cli.json(['message', 'read', id])).toMatchObject({ id, unread: false });
  await cli.json(['message', 'rm', id, '--yes']);
  expect(await server.client.all(api.messages.list)).toEqual([]);
});
