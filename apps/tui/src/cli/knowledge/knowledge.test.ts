import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { sampleStory } from '@parapet/testkit/stix';
import { beforeAll, expect, it } from 'vitest';

const server = useServer();
let cli;

beforeAll(async () => {
  cli = cliFor(server.client);
  await importText(server.client, 'story.json', sampleStory());
});

it('lists both actors that have an alias, and will not guess which to show', async () => {
  expect(await cli.json(['actor', 'list', '-q', 'marsh'])).toHaveLength(2);
  expect(await cli(['actor', 'show', 'Marsh'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Red Heron.*Blue Crane|Blue Crane.*Red Heron/),
  });
  const { stdout } = await cli(['actor', 'show', 'red heron']);
  expect(stdout).toContain('extortion\t"It extorts <b>clinics</b>." (story.json)');
  expect(stdout).toContain('Indicators\tstory.json\tlure.example');
});

it('leads from a revoked technique to its successor', async () => {
  const { stdout } = await cli(['technique', 'show', 'T1193']);
  expect(stdout).toContain('T1193 was revoked. Phishing replaces it.');
});

it("draws an indicator's relations as a tree, defanged", async () => {
  const lines = (await cli(['ioc', 'graph', 'lure.example'])).stdout.split('\n');
  expect(lines.slice(0, 2)).toEqual([
    'lure[.]example',
    '├─ indicates Red Heron (threat actor; story.json)',
  ]);
  expect(lines).toContainEqual(expect.stringMatching(/^│ {2}[├└]─ behind Low Tide/));
});

it("draws an actor's relations", async () => {
  expect((await cli(['actor', 'graph', 'red heron'])).stdout).toMatch(/^Red Heron\n.*Low Tide/s);
});
