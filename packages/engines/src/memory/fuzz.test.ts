import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@parapet/testkit/scratch';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DamagedFile } from '../text/read-report';
import { crashDump, limeDump, minidump, peHeaders, workstationFiles } from './making';
import { scanDump } from './scan-dump';
import { listing } from './scan.fixture';
import { memoryEvents } from './volatility/events';
import { machineOf } from './volatility/machine';
import { readVolatility } from './volatility/read-volatility';

const runs = { seed: 9, numRuns: process.env.PARAPET_DEEP ? 20_000 : 200 };

function damaged(originals, reach, firstPlace = 0) {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 });
  return fc.tuple(fc.constantFrom(...originals), changes).map(([original, edits]) => {
    const bytes = Buffer.from(original);
    const span = Math.min(reach, bytes.length) - firstPlace;
    for (const [place, value] of edits) bytes[firstPlace + (place % span)] = value;
    return bytes;
  });
}

it('still searches a dump whose headers are damaged', async () => {
  const [path, bytes] = [join(scratchFolder(), 'dump'), Buffer.alloc(4096)];
  const core = Buffer.alloc(256);
  core.write('7f454c46020101', 'hex');
  core.set([4, 0, 62], 16);
  for (const [at, value] of Object.entries({
    32: 64,
    54: 56,
    56: 2,
    64: 4,
    72: 176,
    96: 80,
    120: 1,
  }))
    core[at] = value;
  const originals = [
    core,
    crashDump(bytes),
    limeDump([{ start: 0, bytes: peHeaders() }]),
    minidump({
      pid: 1,
      modules: [{ path: 'a.exe', start: 0n, size: 1 }],
      regions: [{ start: 4096n, access: 'rwx', bytes: peHeaders() }],
    }),
  ];
  await fc.assert(
    fc.asyncProperty(damaged(originals, 420, 8), async (dump) => {
      writeFileSync(path, Buffer.concat([dump, Buffer.from('\0bad.example')]));
      const { values } = await scanDump(path, { indicators: listing('bad.example') });
      expect(values).toMatchObject([{ offset: dump.length + 1 }]);
    }),
    runs,
  );
}, 600_000);

it("reads Volatility's damaged output, or says what is wrong with it", async () => {
  const originals = Object.values(workstationFiles(new Date('2025-01-02T03:00:00Z')));
  await fc.assert(
    fc.asyncProperty(damaged(originals, Infinity), async (bytes) => {
      const output = await readVolatility([bytes]).catch((error) => {
        if (!(error instanceof DamagedFile)) throw error;
      });
      if (!output) return;
      const events = memoryEvents([output], { at: new Date(0) });
      expect(events.length).toBeGreaterThanOrEqual(machineOf([output]).processes.length);
    }),
    runs,
  );
}, 600_000);
