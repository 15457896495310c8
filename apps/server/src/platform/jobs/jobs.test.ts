import { once } from 'node:events';
import { api, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { Database } from '../database/database';
import { organisationScope } from '../database/scope';
import { Jobs } from './jobs';

describeOnEachDatabase('jobs', (database) => {
  const server = useServer({ database });

  async function tenant() {
    const { organisation, client } = await server.newOrganisation();
    return {
      write: (work) => server.get(Database).write(organisationScope(organisation.id), work),
      statuses: async () => (await client.all(api.jobs.list)).map(({ status }) => status),
    };
  }

  it('runs what a transaction enqueued only if that commits, and once for a key', async () => {
    const { write, statuses } = await tenant();
    const ran = [];
    const queue = server
      .get(Jobs)
      .register({ name: 'keyed', run: async ({ payload }) => void ran.push(payload) });
    const abandoned = write(async (tx) => {
      await queue.enqueue(tx, { n: 0 });
      throw new Error('rolled back');
    });
    await expect(abandoned).rejects.toThrow('rolled back');
    await write(async (tx) => {
      await queue.enqueue(tx, { n: 1 }, { key: 'same' });
      await queue.enqueue(tx, { n: 2 }, { key: 'same' });
    });
    await expect.poll(statuses).toEqual(['done']);
    expect(ran).toEqual([{ n: 1 }]);
  });

  it('tries a failing job again later, then records why it gave up', async () => {
    const { write, statuses } = await tenant();
    const failures = [];
    let attempts = 0;
    const queue = server.get(Jobs).register({
      name: 'failing',
      maxAttempts: 2,
      run: () => Promise.reject(new Error(`attempt ${++attempts}`)),
      onFailure: async (_tx, _payload, message) => void failures.push(message),
    });
    await write((tx) => queue.enqueue(tx, {}));
    await expect.poll(async () => attempts > 0 && statuses()).toEqual(['queued']);
    server.clock.advance(MINUTE);
    await expect.poll(statuses).toEqual(['failed']);
    expect(failures).toEqual(['attempt 2']);
  });

  it('stops a job that is cancelled', async () => {
    const { write, statuses } = await tenant();
    let stopped = false;
    const queue = server.get(Jobs).register({
      name: 'endless',
      run: ({ signal }) => once(signal, 'abort').then(() => void (stopped = true)),
    });
    await write((tx) => queue.enqueue(tx, {}, { key: 'it' }));
    await expect.poll(statuses).toEqual(['running']);
    await write((tx) => queue.cancel(tx, 'it'));
    await expect.poll(() => stopped).toBe(true);
    expect(await statuses()).toEqual(['cancelled']);
  });

  it("gives the next free turn to a quiet organisation, not to a busy one's backlog", async () => {
    const [busy, quiet] = [await tenant(), await tenant()];
    const started = [];
    const releases = [];
    let holding = true;
    const queue = server.get(Jobs).register({
      name: 'held',
      async run({ payload }) {
        started.push(payload.owner);
        if (holding) await new Promise((release) => releases.push(release));
      },
    });
    await busy.write(async (tx) => {
      for (let n = 0; n < 10; n++) await queue.enqueue(tx, { owner: 'busy' });
    });
    await expect.poll(() => started).toHaveLength(4);
    await quiet.write((tx) => queue.enqueue(tx, { owner: 'quiet' }));
    releases[0]();
    await expect.poll(() => started[4]).toBe('quiet');
    holding = false;
    for (const release of releases) release();
    await expect.poll(() => started).toHaveLength(11);
  });

  it('takes up an interrupted job at the next start', async () => {
    const { write, statuses } = await tenant();
    const interrupted = ({ signal }) => once(signal, 'abort').then(() => signal.throwIfAborted());
    const queue = server.get(Jobs).register({ name: 'resumed', run: interrupted });
    await write((tx) => queue.enqueue(tx, {}));
    await expect.poll(statuses).toEqual(['running']);
    await server.restart();
    server.get(Jobs).register({ name: 'resumed', run: async () => {} });
    await expect.poll(statuses).toEqual(['done']);
  });
});
