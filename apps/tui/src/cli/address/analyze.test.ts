import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { scratchFolder, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { ransomwhereReply, sdnList } from '@parapet/testkit/intel-replies';
import { runCli } from '@parapet/testkit/program';
import { expect, it } from 'vitest';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const LEGACY = '1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa';
const ETHEREUM = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';

const server = useServer();

function offline(args, input?) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'SDN.XML'), sdnList({ KITE: [SEGWIT] }));
  writeFileSync(join(cwd, 'export.json'), ransomwhereReply({ PaperKite: LEGACY }));
  writeFileSync(join(cwd, 'hosts.txt'), '203.0.113.7\n');
  return runCli(['address', 'analyze', '--offline', ...args], { cwd, input });
}

it('tracks the addresses that are arguments, and only screens those that are piped', async () => {
  const { client } = await server.newOrganisation();
  const args = ['address', 'analyze', SEGWIT, '-'];
  expect(await cliFor(client).json(args, { input: `${LEGACY}\n${ETHEREUM}\n` })).toHaveLength(3);
  expect(await client.all(api.cryptoWallets.list)).toMatchObject([{ address: SEGWIT }]);
});

it('screens the addresses of a note with no server, and fails on a listed one', async () => {
  const note = `Pay ${LEGACY}, or\n${ETHEREUM}.\nYour id:\n${'ab'.repeat(32)}\nbitcoin:${SEGWIT}?amount=2`;
  const lists = ['--list', 'SDN.XML', '--list', 'export.json'];
  const { status, stdout, stderr } = await offline([...lists, '--fail-on', 'high', '--json'], note);
  expect([status, stderr]).toEqual([1, '']);
  expect(JSON.parse(stdout)).toMatchObject([
    { riskLevel: 'high', findings: [{ subject: 'PaperKite', list: 'export.json' }] },
    { riskLevel: 'low', checked: ['SDN.XML', 'export.json'] },
    { riskLevel: 'critical', address: SEGWIT, requestedAmount: '2' },
  ]);
});

it('writes a row of CSV for each line of a list, but never for a key', async () => {
  const key = 'ab'.repeat(32);
  const list = Buffer.from(`\uFEFFaddress\r\n${SEGWIT}\r\n=1+1\r\n${key}\r\n`, 'utf16le');
  const { status, stdout, stderr } = await offline(['--list', 'SDN.XML', '--csv', '-'], list);
  expect(stdout.trim().split('\r\n')).toEqual([
    expect.stringContaining('"address","valid"'),
    expect.stringMatching(/"critical","Sanctioned: KITE.*2026-03-04/),
    expect.stringMatching(/^"'=1\+1","false"/),
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Line 4: This is a private key')]);
  expect(stdout + stderr).not.toContain(key);
});

it.each([
  [['--fail-on', 'high', SEGWIT], 'no list to check against'],
  [['--list', 'hosts.txt', SEGWIT], 'holds no wallet address'],
  [[...Array(11).fill('abandon'), 'about'], 'seed phrase'],
])('ends with status 2 for %j', async (args, cause) => {
  expect(await offline(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
