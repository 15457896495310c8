import { gzipSync } from 'node:zlib';
import { tarOf, zipOf } from '@parapet/testkit/archives';
import { expect, it } from 'vitest';
import { lockedZip } from '../archives';
import { sampleOf } from '../readers/detection';
import { isScannedAsSample } from './routing';
import { sampleFormat } from './sample-format';

const elfOf = (kind) =>
  Buffer.from(`\x7fELF\x02\x01\x01${'\0'.repeat(9)}${kind}\0`.padEnd(64, '\0'));
const PROGRAM = elfOf('\x02');
const LOG = 'Jan  2 03:04:05 web sshd[1]: Accepted password for ann from 192.0.2.1 port 22 ssh2\n';
const locked = (name) => lockedZip({ name, bytes: PROGRAM }, 'infected');

it.each([
  ['a program', 'tool', PROGRAM, 'likely'],
  ['a gzipped program', 'tool.gz', gzipSync(PROGRAM), 'likely'],
  ['a core, which is a dump', 'core', elfOf('\x04'), 'no'],
  ['a document', 'a.txt', '%PDF-1.4\n', 'likely'],
  ['a mail', 'a', 'From: a@example.com\nSubject: b\n\nc', 'certain'],
  ['a log', 'auth', LOG, 'no'],
  ['a log that quotes a command', 'auth', `${LOG.repeat(9)}cmd /c dir\n`, 'no'],
  ['a log that quotes a document', 'auth', LOG.replace('ann', '%PDF-1.4'), 'no'],
  ['a report that quotes a command', 'a.md', '# Report\n\ncmd /c dir\n', 'no'],
  ['a script by its start', 'a', '@echo off\r\ndir', 'likely'],
  ['a script by its name', 'a.ps1', Buffer.from('\uFEFFGet-Date', 'utf16le'), 'likely'],
  ['a log in xz', 'syslog.2.xz', Buffer.from('\xfd7zXZ\0\0\x04', 'latin1'), 'no'],
  ['a page', 'a.html', '<html>', 'no'],
  ['a zip of programs', 'a.zip', zipOf({ README: 'Hello', ls: PROGRAM }), 'certain'],
  ['a tar.gz of programs', 'a.tgz', gzipSync(tarOf({ ls: PROGRAM })), 'certain'],
  ['a zip in a tar', 'a.tar', tarOf({ 'b.zip': zipOf({ ls: PROGRAM }) }), 'certain'],
  ['a locked zip', 'a.zip', locked('unknown'), 'certain'],
  ['a locked zip of logs', 'a.zip', locked('auth.log.1'), 'no'],
  ['logs with a tool', 'a.zip', zipOf({ a: LOG, b: gzipSync(LOG), ls: PROGRAM }), 'no'],
  ['a log and a program', 'a.zip', zipOf({ a: LOG, ls: PROGRAM }), 'likely'],
])('judges whether %s goes to analysis', async (_, name, content, answer) => {
  expect(sampleFormat.recognise(await sampleOf(name, Buffer.from(await content)))).toBe(answer);
});

it.each([
  ['a program', PROGRAM, true],
  ['a page', '<html>', true],
  ['a log that quotes a command', `${LOG.repeat(9)}cmd /c dir\n`, false],
  ['a log that quotes a document', LOG.replace('ann', '%PDF-1.4'), false],
])('judges whether a scan takes %s apart', (_, content, answer) => {
  expect(isScannedAsSample({ name: 'a', bytes: Buffer.from(content) })).toBe(answer);
});
