import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { verdictOf } from '@parapet/core';
import { describeLacking } from '@parapet/testkit/requirement';
import { scratchFolder } from '@parapet/testkit/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parseYara } from '../yara';
import { scanDump } from './scan-dump';
import { listing, rowsOf } from './scan.fixture';

const canDump =
  process.platform === 'linux' &&
  ['gdb', 'python3'].every((name) => !spawnSync(name, ['--version']).error);
if (!canDump)
  describeLacking('A real core', 'Linux, Python 3 and gdb: apt-get install gdb', {
    fatal: process.env.CI === 'true',
  });

// It lets any debugger attach, and joins its texts as it runs, so that they are only in its memory.
const PROGRAM = `
import ctypes, mmap, sys
ctypes.CDLL(None).prctl(0x59616d61, ctypes.c_ulong(-1), 0, 0, 0)
page = mmap.mmap(-1, 4096, mmap.MAP_PRIVATE, mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
page.write(b'-'.join([b'inert', b'marker']) + bytes(4) + '.'.join(['wide', 'example']).encode('utf-16-le'))
shared = mmap.mmap(-1, 4096, mmap.MAP_SHARED, mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
shared.write(open(sys.executable, 'rb').read(4096))
print(hex(ctypes.addressof(ctypes.c_char.from_buffer(page))), flush=True)
sys.stdin.read()`;

describe.runIf(canDump)('the core of a running process', () => {
  it('gives its modules, its writable code, and what it held', async () => {
    const python = spawnSync('python3', ['-c', 'import sys; print(sys.executable, end="")']);
    const child = spawn(String(python.stdout), ['-c', PROGRAM]);
    onTestFinished(() => void child.kill());
    const address = String(await once(child.stdout, 'data')).trim();
    const program = readlinkSync(`/proc/${child.pid}/exe`);
    const mapped = readFileSync(`/proc/${child.pid}/maps`, 'utf8').match(/(?<= )\/.*/g);
    const core = join(scratchFolder(), 'core');
    const quick = ['-nx', '-batch', '--readnever', '-iex', 'set debuginfod enabled off'];
    await promisify(execFile)('gdb', [...quick, '-p', `${child.pid}`, '-ex', `gcore ${core}`]);

    const indicators = listing('wide.example');
    const { rules } = parseYara('rule Marker { strings: $a = "inert-marker" condition: $a }');
    const scan = await scanDump(core, { indicators, rules, yaraProgram: null });
    const rows = (id) => rowsOf(scan, id);

    expect(scan).toMatchObject({ format: 'elf-core', operatingSystem: 'Linux' });
    expect(scan.processes).toMatchObject([
      { pid: child.pid, parentPid: process.pid, path: program },
    ]);
    expect(new Set(rows('dump.modules').map((row) => row[3]))).toEqual(new Set(mapped));
    const [, , access, flag, offset] = rows('dump.regions').find(([start]) => start === address);
    expect([access, flag]).toEqual(['rwx', 'Writable and executable']);
    expect(scan.matches[0].patterns.map((one) => one.offset)).toContain(Number(offset));
    const wide = rows('dump.indicators').find((row) => row[2] === 'utf-16');
    expect(wide[4]).toContain(`0x${(Number(offset) + 16).toString(16)}`);
    expect(scan.reasons.map(({ id }) => id)).toContain('memory.unbacked-executable');
    expect(scan.extractedFiles.map(({ type }) => type)).toContain('elf');
    expect(scan.steps.filter(({ outcome }) => outcome !== 'finished')).toEqual([]);

    truncateSync(core, 100_000);
    expect(verdictOf([await scanDump(core)])).toBe('inconclusive');
  });
});
