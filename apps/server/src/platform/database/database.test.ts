import { setTimeout as pause } from 'node:timers/promises';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { AlertRow } from '../../modules/alerts/alert.entity';
import { applyFinding } from '../../modules/alerts/finding';
import { Database } from './database';
import { newId } from './row';
import { organisationScope, SYSTEM_SCOPE } from './scope';

const NOW = '2026-01-01T00:00:00.000Z';

const row = ({ organisationId }, title, classification = 'unclassified') =>
  applyFinding(
    undefined,
    {
      organisationId,
      classification,
      title,
      key: title,
      detector: 'test',
      description: '',
      severity: 'low',
      category: 'suspicious',
      count: 1,
      firstSeen: NOW,
      lastSeen: NOW,
      evidence: [],
    },
    NOW,
  );

it('makes ids that rise, also within a millisecond', () => {
  const ids = Array.from({ length: 5000 }, newId);
  expect([...new Set(ids)].sort()).toEqual(ids);
  expect(ids[0]).toMatch(/^[0-9a-z]{16}$/);
});

describeOnEachDatabase('the data layer', (database) => {
  const server = useServer({ database });
  const newScope = async () => organisationScope((await server.newOrganisation()).organisation.id);
  const write = (scope, work) =>
    server.get(Database).write(scope, (tx) => work(tx.of(AlertRow), tx));
  const read = (scope) => server.get(Database).read(scope).of(AlertRow);
  const titles = async (scope, where?) => (await read(scope).find(where)).map(({ title }) => title);

  it("keeps a write that overlaps another's rollback, and shows nothing uncommitted", async () => {
    const scope = await newScope();
    let seenMeanwhile;
    let followedUp = false;
    const doomed = write(scope, async (table, tx) => {
      await table.insert(row(scope, 'rolled back'));
      tx.afterCommit(() => (followedUp = true));
      await pause(20);
      seenMeanwhile = await titles(scope);
      throw new Error('changed its mind');
    });
    const kept = write(scope, (table) => table.insert(row(scope, 'kept')));
    await expect(doomed).rejects.toThrow('changed its mind');
    await kept;
    expect({ seenMeanwhile, followedUp }).toEqual({ seenMeanwhile: [], followedUp: false });
    expect(await titles(scope)).toEqual(['kept']);
  });

  it("neither reads, changes, deletes nor adds another organisation's rows", async () => {
    const [ours, theirs] = [await newScope(), await newScope()];
    const { id } = await write(theirs, (table) => table.insert(row(theirs, 'theirs')));
    expect(await titles(ours, [{ id }, { organisationId: theirs.organisationId }])).toEqual([]);
    expect(await read(ours).query().andWhere('1 = 0 OR 1 = 1').getMany()).toEqual([]);
    expect(() => read(ours).query().where('1 = 1')).toThrow('drop the scope');
    expect(
      await write(ours, (table) => table.update([{ id }, { title: 'theirs' }], { title: 'x' })),
    ).toBe(0);
    expect(await write(ours, (table) => table.delete({}))).toBe(0);
    await expect(write(ours, (table) => table.insert(row(theirs, 'planted')))).rejects.toThrow(
      'outside the scope',
    );
    expect(await titles(theirs)).toEqual(['theirs']);
  });

  it('hides what is classified above the clearance, from counts too', async () => {
    const scope = await newScope();
    await write(scope, (table) =>
      table.insertAll([row(scope, 'open'), row(scope, 'hidden', 'secret')]),
    );
    const cleared = (clearance) => ({ ...scope, clearance });
    expect(await titles(cleared('confidential'))).toEqual(['open']);
    expect(await read(cleared('confidential')).count()).toBe(1);
    expect(await read(cleared('secret')).count()).toBe(2);
  });

  it('matches nothing for an empty list of conditions', async () => {
    const scope = await newScope();
    await write(scope, (table) => table.insert(row(scope, 'stays')));
    expect(await write(SYSTEM_SCOPE, (table) => table.delete([]))).toBe(0);
  });

  it('holds one unclosed alert for a cause by an index', async () => {
    const scope = await newScope();
    const insert = () => write(scope, (table) => table.insert(row(scope, 'once')));
    await insert();
    await expect(insert()).rejects.toThrow(/unique/i);
  });
});
