import { createHash } from 'node:crypto';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@parapet/testkit';
import { zipOf } from '@parapet/testkit/archives';
import { runCli } from '@parapet/testkit/program';
import { expect, it } from 'vitest';

const SIGN_IN =
  'Jan  5 10:00:00 a sshd[7]: Accepted password for ann from 203.0.113.7 port 5 ssh2\n';
const SCRIPT = '#!/bin/sh\necho 203.0.113.7 http://a.bad.example.com/x\n';

async function scan(files, ...args) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'in'));
  for (const [name, content] of Object.entries<string | Buffer | null>(files)) {
    if (content === null) symlinkSync('nowhere', join(cwd, name));
    else writeFileSync(join(cwd, name), content);
  }
  const { status, stdout, stderr } = await runCli(['scan', ...args, '--json'], { cwd });
  return { status, stderr, ...JSON.parse(stdout || '{}') };
}

it('sweeps every file of a folder with a YARA pack, inside archives too', async () => {
  const files = {
    'pack.yar': `rule Marker { meta: severity = "high" strings: $a = "INERT-MARKER" condition: $a }
rule Broken { condition: nonsense }`,
    'in/.notes.txt': 'an INERT-MARKER',
    'in/other.txt': 'nothing',
    'in/packed.zip': zipOf({ 'a.txt': 'INERT-MARKER '.repeat(3) }),
  };
  const answer = await scan(files, 'in', '--rules', 'pack.yar', '--fail-on', 'high');
  expect(answer).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/pack\.yar:2:\d+: a rule was skipped/),
    records: 3,
    findings: [{ rule: 'Marker', count: 2, subjects: ['in/.notes.txt', 'in/packed.zip/a.txt'] }],
  });
  expect(answer.findings[0].evidence[0].patterns).toEqual([{ name: '$a', offset: 3, length: 12 }]);
  expect(answer.samples.map(({ verdict }) => verdict)).toEqual(['malicious', 'clean', 'malicious']);
});

it('reads the logs of an archive, analyses the rest, and finds indicators in both', async () => {
  const sha256 = createHash('sha256').update(SCRIPT).digest('hex');
  const files = {
    'both.zip': zipOf({ 'auth.log': SIGN_IN, 'photo.jpg.bat': SCRIPT }),
    'bad.txt': `203.0.113.7\nbad.example.com\n${sha256}\n`,
  };
  const answer = await scan(files, 'both.zip', '--iocs', 'bad.txt');
  expect(answer).toMatchObject({ status: 0, files: [{ records: 1 }] });
  expect(answer.stderr).not.toContain('Passed over');
  expect(answer.findings.map(({ ruleId }) => ruleId).sort()).toEqual(
    ['ioc:203.0.113.7', 'ioc:bad.example.com', `ioc:${sha256}`, 'name.double-ending'].sort(),
  );
  expect(answer.samples[0].reports.map(({ type }) => type)).toEqual(['zip', 'text', 'script']);
});

it('does not pass a file that it cannot open, or one that runs out of time', async () => {
  const sealed = { 'in/a.rar': 'Rar!\x1a\x07\x01\0', 'in/dangling': null };
  expect(await scan(sealed, 'in', '--fail-on', 'high')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('2 files could not be checked'),
    samples: [{ verdict: 'inconclusive' }],
  });
  const slow = {
    'slow.yar':
      'rule Slow { condition: for all i in (0..filesize * 99999999999) : (uint8(i % 2) > 0) }',
    'a.txt': 'text',
  };
  const options = ['--rules', 'slow.yar', '--time-limit', '1', '--fail-on', 'high'];
  expect(await scan(slow, 'a.txt', ...options)).toMatchObject({
    status: 2,
    samples: [{ summary: expect.stringMatching(/^Inconclusive.*longer than the limit/) }],
  });
});

it('does not pass logs on which no rule ran', async () => {
  const files = {
    'auth.log': SIGN_IN,
    'rule.yml': 'title: A\nlogsource: {product: windows}\ndetection: {it: [x], condition: it}\n',
  };
  expect(await scan(files, 'auth.log', '--rules', 'rule.yml', '--fail-on', 'low')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No rule ran'),
  });
});
