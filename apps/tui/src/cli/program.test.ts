import { runCli, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { freePort } from '@parapet/testkit/free-port';
import { describe, expect, it } from 'vitest';

describe('with no server', () => {
  it('prints the help when there is no command and no terminal', async () => {
    const { status, stdout } = await runCli([]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Usage: parapet.*Examples:.*Exit status:/s);
  });

  it('gives the help of a verb', async () => {
    expect((await runCli(['help', 'alert', 'close'])).stdout).toMatch(
      /^Usage: parapet alert close/,
    );
  });

  it.each([
    [['alrt', 'list'], 'Did you mean alert?'],
    [['list', 'alerts'], 'Did you mean alert list?'],
    [['backup', 'lsit'], 'Did you mean list? For a file, write ./lsit'],
    [['site', 'list', '--wacth'], 'Did you mean --watch?'],
    [['site', 'rm', 'x', '--watch'], "unknown option '--watch'"],
    [['site', 'list', '--csv', '--json'], "'--csv' cannot be used with option '--json'"],
    [['alert', 'close', 'x'], '--verdict'],
    [['site', 'add', 'https://example.com', '--interval', 'soon'], 'It must be a number'],
    [['whoami', '--server', 'localhost:7420'], '--server'],
  ])('ends with 2 and says what is wrong with %j', async (args, message) => {
    const { status, stdout, stderr } = await runCli(args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
  });

  it('ends with 3 and names the server that it cannot reach', async () => {
    const server = `http://127.0.0.1:${await freePort()}`;
    const { status, stderr } = await runCli(['alert', 'list', '--server', server]);
    expect(status).toBe(3);
    expect(stderr).toContain(server);
  });
});

describe('with a server', () => {
  const server = useServer();

  it('takes its shared options before or after the command, ahead of the variables', async () => {
    const { organisation } = await server.newOrganisation();
    const { status, stdout } = await runCli(
      ['--json', '--server', server.url, 'whoami', '--org', organisation.name],
      { env: { PARAPET_TOKEN: server.client.options.token, PARAPET_ORG: 'Another' } },
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout).organisation.id).toBe(organisation.id);
  });

  it('ends with 4 for a stranger, and for a role that may not', async () => {
    const { client: viewer } = await server.newOrganisation('viewer');
    const stranger = await runCli(['alert', 'list', '--server', server.url]);
    expect(stranger).toMatchObject({ status: 4, stderr: expect.stringContaining('parapet login') });
    expect((await cliFor(viewer)(['token', 'create', '--role', 'admin'])).status).toBe(4);
  });

  it('ends with 2 for an id that does not exist and a name that is taken', async () => {
    const cli = cliFor(server.client);
    await cli.json(['org', 'add', 'Taken']);
    expect((await cli(['org', 'add', 'Taken'])).status).toBe(2);
    expect((await cli(['alert', 'show', 'absent'])).status).toBe(2);
  });

  it('prints a token alone, and revokes it only when confirmed', async () => {
    const cli = cliFor((await server.newOrganisation()).client);
    const token = (
      await cli(['token', 'create', '--role', 'viewer', '--name', 'CI'])
    ).stdout.trim();
    const [id, name] = (await cli(['token', 'list', '-q', 'role:viewer'])).stdout.split('\t');
    expect(name).toBe('CI');

    const unconfirmed = await cli(['token', 'revoke', id]);
    expect(unconfirmed).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
    expect((await cli(['whoami', '--token', token])).status).toBe(0);
    expect((await cli(['token', 'revoke', id, '--yes'])).status).toBe(0);
    expect((await cli(['whoami', '--token', token])).status).toBe(4);
  });

  it('makes any call, and prints the problem of one that is refused', async () => {
    const cli = cliFor(server.client);
    const add = (input) => cli(['api', 'post', '/api/organisations', '--input', '-'], { input });
    expect(JSON.parse((await add('\ufeff{"name": "Piped"}\r\n')).stdout).name).toBe('Piped');

    const refused = await add('{}');
    expect(refused.status).toBe(2);
    expect(JSON.parse(refused.stdout).errors).toHaveProperty('name');
  });
});
