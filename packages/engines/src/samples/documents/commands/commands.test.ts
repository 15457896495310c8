import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { encodedPowerShell, shortcutFile, wordFile } from '../making';
import { bytesOf } from '../making/fields';
import { FETCH_AND_RUN, NOTE, SAVINGS, triage } from '../triage.fixture';

const MARKER = 'Write-Output marker';

it.each(['-e', '-ec', '-NoP -eNc', '/EncodedCommand', '–en', '-e^n^c'])(
  'decodes after %s',
  async (flags) => {
    const found = await triage('a.bat', encodedPowerShell(MARKER, flags));
    expect([found.text('commands.decoded'), found.verdict]).toEqual([MARKER, 'suspicious']);
  },
);

it.each(Object.entries(SAVINGS))('decodes a script saved %s', async (_, save) => {
  const found = await triage('a.ps1', save(`# Setup\r\n${encodedPowerShell(MARKER)}\r\n`));
  expect(found.text('commands.decoded')).toBe(MARKER);
});

it('decodes layer under layer, and finds the indicators there', async () => {
  const inner = `[Convert]::FromBase64String('${gzipSync(FETCH_AND_RUN).toString('base64')}')`;
  const found = await triage('a.ps1', encodedPowerShell(inner));
  expect(found.reasons).toEqual(['script.encoded medium', 'script.runs-download high']);
  expect(found.values).toContain('https://files.invalid/marker.txt');
});

it('says when there are more layers than it decodes', async () => {
  const deep = Array.from({ length: 6 }).reduce((script) => encodedPowerShell(script), MARKER);
  expect((await triage('a.ps1', deep)).stopped).toEqual([expect.stringContaining('5 layers')]);
});

it.each([
  [
    'clean',
    'a.ps1',
    'powershell -ExecutionPolicy RemoteSigned -ea SilentlyContinue -e Unrestricted',
  ],
  ['clean', 'a.ps1', 'Invoke-WebRequest https://firm.example/rates.csv -OutFile rates.csv'],
  ['clean', 'a.sh', '#!/bin/sh\ncurl -fsS https://firm.example/a -o a.tar && service a start'],
  ['suspicious', 'install.ps1', FETCH_AND_RUN],
  ['suspicious', 'report.txt', `We saw this: ${encodedPowerShell(FETCH_AND_RUN)}`],
  ['inconclusive', 'a.vbe', '#@~^AAAAAA==marker^#~@'],
  [
    'clean',
    'a.html',
    '<html><form action="/in"><input type="password"></form><script>a()</script>',
  ],
  ['suspicious', 'a.html', '<html><form action="https://a.invalid"><input type="password">'],
])('calls %s: %s with %s', async (verdict, name, text) => {
  expect((await triage(name, text)).verdict).toBe(verdict);
});

it('takes out a file that a page would save', async () => {
  const page = `<html><script>URL.createObjectURL(of("${wordFile({}).toString('base64')}"))</script>`;
  const found = await triage('a.html', page);
  expect([found.reasons, found.files[1].type]).toEqual([['page.smuggling medium'], 'ooxml']);
});

const CMD = 'C:\\Windows\\System32\\cmd.exe';

it.each([
  ['clean', { target: 'C:\\Apps\\browser.exe', arguments: 'https://firm.example' }],
  ['clean', { target: CMD, arguments: '/k C:\\Tools\\setup.bat' }],
  ['suspicious', { target: CMD, arguments: '/c echo marker', icon: 'a.pdf' }],
  ['suspicious', { target: CMD, arguments: `${' '.repeat(300)}/c echo marker` }],
  ['suspicious', { target: CMD, arguments: `/c ${encodedPowerShell(MARKER)}` }],
  ['malicious', { target: CMD, arguments: `/c ${encodedPowerShell(MARKER, '-w hidden -enc')}` }],
  ['malicious', { target: CMD, arguments: `/c powershell ${FETCH_AND_RUN}` }],
])('calls a shortcut %s: %j', async (verdict, plan) => {
  const found = await triage('a.lnk', shortcutFile(plan));
  expect(found.facts('shortcut.target')).toMatchObject({
    Target: plan.target,
    Arguments: plan.arguments.trim(),
  });
  expect(found.verdict).toBe(verdict);
});

it('hands on what follows a shortcut, and names a cut', async () => {
  const file = shortcutFile({ target: CMD });
  const longer = await triage('a.lnk', bytesOf(file, Buffer.alloc(90, NOTE.bytes)));
  expect([longer.reasons, longer.files[1].size]).toEqual([['shortcut.appended medium'], 90]);
  expect((await triage('a.lnk', file.subarray(0, 100))).stopped).toEqual([
    expect.stringContaining('cut short'),
  ]);
});
