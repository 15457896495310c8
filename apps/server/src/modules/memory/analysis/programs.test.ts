// The programs here are scripts that act on what the dump says.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { uploadDump } from '@parapet/api-client';
import { api } from '@parapet/core';
import { workstationFiles } from '@parapet/engines/making-dumps';
import { useServer } from '@parapet/testkit';
import { afterAll, expect, it, vi } from 'vitest';
import { analysed, upload } from '../memory.fixture';
import { runInShell } from './run-in-shell';

const folder = mkdtempSync(join(tmpdir(), 'parapet-command-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (name) => join(folder, name);
const healthy = workstationFiles(new Date(), { healthy: true });
writeFileSync(at('pslist'), healthy['windows.pslist.json']);

const wait = `sleep 60 & echo $! > ${at('new')}; mv ${at('new')} ${at('pid')}; wait`;
const yara = `#!/bin/sh\n[ -e ${at('slow-yara')} ] || exit 1\n${wait}\n`;
writeFileSync(at('yara'), yara, { mode: 0o700 });
const COMMAND = `env > ${at('env')}
  case $(cat "$DUMP") in
    fail) echo 'No symbols for it' >&2; exit 3 ;;
    wait) [ -e ${at('go')} ] || { ${wait}; } ;;
  esac
  cp ${at('pslist')} pslist.json; echo hello > notes.txt`;
const server = useServer({
  env: { PARAPET_DUMP_COMMAND: COMMAND, PATH: `${folder}:/usr/bin:/bin` },
});

async function waitingProcess() {
  await vi.waitUntil(() => existsSync(at('pid')), 20_000);
  const pid = Number(readFileSync(at('pid'), 'utf8'));
  rmSync(at('pid'));
  return pid;
}

function isRunning(pid) {
  try {
    // One that has ended may not have been collected yet.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

it("attaches what the operator's command leaves, and gives it no secret or name", async () => {
  const { dump, analysis } = await upload(server.client, 'my dump.mem', Buffer.from('fine'));
  expect(dump.processCount).toBe(9);
  expect(analysis.verdict).toBe('clean');
  expect(analysis.steps.at(-1)).toMatchObject({ outcome: 'finished', detail: '1 file attached' });
  const env = readFileSync(at('env'), 'utf8');
  expect(env).toContain('DUMP_FORMAT=raw');
  expect(env).not.toMatch(/PARAPET_|my dump/);
});

it('does not call a dump clean when the command fails, and says why', async () => {
  const { analysis } = await upload(server.client, 'b.mem', Buffer.from('fail'));
  expect(analysis.summary).toMatch(/^Inconclusive.*status 3: No symbols for it/);
});

it('stops the command with the server, and runs it at the next start', async () => {
  const dump = await uploadDump(server.client, new File(['wait'], 'c.mem'));
  const pid = await waitingProcess();
  const during = await server.client.call(api.memoryDumps.get, { params: dump });
  expect(during).toMatchObject({ status: 'analyzing', progress: expect.closeTo(0.9) });
  writeFileSync(at('go'), '');
  await server.restart();
  await vi.waitUntil(() => !isRunning(pid));
  expect((await analysed(server.client, dump)).analysis.verdict).toBe('clean');
});

it('ends a native YARA when its scan is cancelled, and goes on to the next dump', async () => {
  writeFileSync(at('slow-yara'), '');
  const dump = await uploadDump(server.client, new File(['slow'], 'd.mem'));
  const pid = await waitingProcess();
  expect(isRunning(pid)).toBe(true);
  rmSync(at('slow-yara'));
  const next = await uploadDump(server.client, new File(['next'], 'e.mem'));
  expect(next.status).toBe('pending');
  const cancelled = await server.client.call(api.memoryDumps.cancel, { params: dump });
  expect(cancelled).toMatchObject({ status: 'cancelled', analysisId: null });
  await vi.waitUntil(() => !isRunning(pid));
  expect((await analysed(server.client, next)).dump.status).toBe('completed');
});

it('stops a command at its limit of time', async () => {
  const run = {
    cwd: folder,
    env: process.env,
    timeLimit: 50,
    signal: new AbortController().signal,
  };
  expect(await runInShell('sleep 60', run)).toMatch(/stopped at its limit/);
});
