// The programs here are scripts that act on what the dump says.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { uploadDump } from '@parapet/api-client';
import { api } from '@parapet/core';
import { workstationFiles } from '@parapet/engines/making-dumps';
import { useServer } from '@parapet/testkit';
import { afterAll, expect, it, vi } from 'vitest';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { Metrics } from '../../../platform/metrics/metrics';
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
    pass) exit 0 ;;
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

it("runs the operator's command again after a restart, with no secret or name, and attaches its files", async () => {
  const dump = await uploadDump(server.client, new File(['wait'], 'my dump.mem'));
  const pid = await waitingProcess();
  const during = await server.client.call(api.memoryDumps.get, { params: dump });
  expect(during).toMatchObject({ status: 'analyzing', progress: expect.closeTo(0.9) });
  expect(await server.get(Metrics).measure(SYSTEM_SCOPE)).toMatchObject({ activeScans: 1 });
  writeFileSync(at('go'), '');
  await server.restart();
  await vi.waitUntil(() => !isRunning(pid));
  const { analysis } = await analysed(server.client, dump);
  expect(analysis).toMatchObject({ verdict: 'clean', processes: { length: 9 } });
  expect(analysis.steps.at(-1)).toMatchObject({ outcome: 'finished', detail: '1 file attached' });
  const env = readFileSync(at('env'), 'utf8');
  expect(env).toContain('DUMP_FORMAT=raw');
  expect(env).not.toMatch(/PARAPET_|my dump/);
});

it('does not call a dump clean when the command fails, and says why', async () => {
  const { analysis } = await upload(server.client, 'b.mem', Buffer.from('fail'));
  expect(analysis.summary).toMatch(/^Inconclusive.*status 3: No symbols for it/);
});

it('ends a native YARA when its scan is cancelled, and goes on to the next dump', async () => {
  writeFileSync(at('slow-yara'), '');
  const dump = await uploadDump(server.client, new File(['slow'], 'd.mem'));
  const pid = await waitingProcess();
  expect(isRunning(pid)).toBe(true);
  rmSync(at('slow-yara'));
  const next = await uploadDump(server.client, new File(['pass'], 'e.mem'));
  expect(next.status).toBe('pending');
  const cancelled = await server.client.call(api.memoryDumps.cancel, { params: dump });
  expect(cancelled).toMatchObject({ status: 'cancelled', analysisId: null });
  await vi.waitUntil(() => !isRunning(pid));
  // The command passes over this one.
  expect(await analysed(server.client, next)).toMatchObject({
    dump: { status: 'completed', processCount: null },
    analysis: { verdict: 'clean' },
  });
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
