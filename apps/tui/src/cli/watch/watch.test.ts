import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { ransomLookReply } from '@parapet/testkit/intel-replies';
import { expect, it } from 'vitest';

const server = useServer();

it('watches a name, finds its notice, and warns whenever nothing was checked', async () => {
  const cli = cliFor(server.client);
  expect(await cli(['leak', 'list', '--json'])).toMatchObject({
    stdout: '[]\n',
    stderr: expect.stringContaining('no source has delivered'),
  });
  await importText(server.client, 'recent.json', ransomLookReply('Wren\x1b[2J Works', 'Another'));
  expect((await cli(['watch', 'add', 'Bank'])).stderr).toMatch(/too common/);
  expect((await cli(['watch', 'add', 'Wren Ltd'])).stderr).toContain('named in 1 stored notice');
  const { stdout } = await cli(['leak', 'list']);
  expect(stdout).toMatch(/^[^\n]*\tWren Ltd\tLeak claim\tpaper kite\trecent.json\t.*\n$/);
  expect(stdout).not.toContain('\x1b');
  expect((await cli(['leak', 'show', stdout.split('\t')[0]])).stdout).toMatch(/criminal's claim/);
  await cli(['watch', 'rm', 'wren ltd', '--yes']);
  expect((await cli(['leak', 'list'])).stderr).toContain('no term is watched');
});

it('counts alerts by region, and says how much history a forecast needs', async () => {
  const cli = cliFor((await server.newOrganisation()).client);
  const { stdout } = await cli(['alert', 'countries', '--region', 'middle-east']);
  expect(stdout.match(/^Regions.*/gm)).toEqual(['Regions\tMiddle East\t0\t\tregion:middle_east']);
  expect((await cli(['alert', 'forecast'])).stdout).toMatch(/Next 7 days\tNot enough.*42 days/);
});
