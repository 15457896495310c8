import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'rolldown';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { MAX_UNHANDLED_UPDATES } from './task';
import { Workers } from './workers';

const folder = mkdtempSync(join(tmpdir(), 'parapet-workers-'));
const workerFile = join(folder, 'worker.mjs');
const workers = new Workers({ workerFile });
const run = (name, input, options) => workers.run({ name }, input, options);

beforeAll(() => {
  const input = join(import.meta.dirname, 'testdata/test-worker.ts');
  return build({ input, platform: 'node', output: { file: workerFile } });
});

afterAll(async () => {
  await workers.onModuleDestroy();
  rmSync(folder, { recursive: true });
});

describe('the worker pool', () => {
  it('hands over updates one at a time, and all of them before the result', async () => {
    const seen = [];
    await run('count', 2, {
      async onUpdate(step) {
        seen.push(`start ${step}`);
        await sleep(20);
        seen.push(`end ${step}`);
      },
    });
    expect(seen).toEqual(['start 1', 'end 1', 'start 2', 'end 2']);
  });

  it('lets a task work ahead of a slow caller, but only so far', async () => {
    const updates = join(folder, 'updates');
    let ahead;
    await run('tally', updates, {
      async onUpdate() {
        if (ahead) return;
        await expect.poll(() => statSync(updates).size).toBeGreaterThan(MAX_UNHANDLED_UPDATES);
        await sleep(50);
        ahead = statSync(updates).size;
      },
    });
    expect(ahead).toBe(MAX_UNHANDLED_UPDATES + 1);
  });

  it('hands over no more updates once a task is cancelled', async () => {
    const cancel = new AbortController();
    const seen = [];
    const onUpdate = async (step) => {
      seen.push(step);
      await sleep(50);
      cancel.abort(new Error('cancelled'));
    };
    await expect(run('count', 5, { signal: cancel.signal, onUpdate })).rejects.toThrow('cancelled');
    expect(seen).toEqual([1]);
  });

  it('runs many tasks on two processes', async () => {
    const pids = await Promise.all(Array.from({ length: 8 }, () => run('count', 1)));
    expect(new Set(pids).size).toBe(2);
  });

  it('has ended the process by the time that a task settles, if asked to', async () => {
    const pid = await run('count', 1, { endsWorker: true });
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  it('ends the process of a task that is cancelled in an endless loop', async () => {
    const cancel = new AbortController();
    let pid;
    const onUpdate = (its) => {
      pid = its;
      cancel.abort(new Error('cancelled'));
    };
    await expect(run('spin', null, { signal: cancel.signal, onUpdate })).rejects.toThrow(
      'cancelled',
    );
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  it('lets a task that waits for a worker be cancelled', async () => {
    const [busy, waiting] = [new AbortController(), new AbortController()];
    const spinning = [1, 2].map(() => run('spin', null, { signal: busy.signal }));
    const queued = run('count', 1, { signal: waiting.signal });
    waiting.abort(new Error('cancelled'));
    await expect(queued).rejects.toThrow('cancelled');
    busy.abort();
    await Promise.allSettled(spinning);
  });

  it.each([
    ['spin', { timeLimit: 200 }, /longer than its limit/],
    ['hoard', {}, /limit of 512 MB/],
    ['hoard-buffers', {}, /limit of 100 MB/],
    ['count', { onUpdate: () => Promise.reject(new Error('no room')) }, /no room/],
  ])(
    'names the cause when the task "%s" has to stop, and carries on',
    async (name, options, cause) => {
      await expect(run(name, 5, options)).rejects.toThrow(cause);
      expect(await run('count', 1)).toBeGreaterThan(0);
    },
  );
});
