import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { DatabaseSync } from '@photostructure/sqlite';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const server = useServer();

it("prints each chain's head, and then names the first altered and the first missing record", async () => {
  const cli = cliFor(server.client);
  const [first, second] = [await server.newOrganisation(), await server.newOrganisation()];
  const recordsOf = ({ client }) => client.all(api.audit.list, { query: { sort: 'sequence' } });
  const [altered, shortened] = [await recordsOf(first), await recordsOf(second)];
  const intact = await cli(['audit', 'verify']);
  expect(intact.status).toBe(0);
  expect(intact.stdout).toContain(`Client 1\tHead\t${altered.at(-1).hash}`);

  await server.stop();
  const database = new DatabaseSync(join(server.dataDir, 'parapet.sqlite'));
  database.prepare("UPDATE audit_records SET actor = 'mallory' WHERE id = ?").run(altered[1].id);
  database.prepare('DELETE FROM audit_records WHERE id = ?').run(shortened[0].id);
  database.close();
  await server.start();

  const { status, stdout } = await cli(['audit', 'verify']);
  expect(status).toBe(1);
  expect(stdout).toContain(`Client 1\tResult\tRecord 2 (${altered[1].id}) was altered`);
  expect(stdout).toContain('Client 2\tResult\tRecord 1 is missing');
  expect(await cliFor(first.client).json(['audit', 'list', '-q', 'actor:mallory'])).toHaveLength(1);
});
