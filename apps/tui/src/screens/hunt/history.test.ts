import { scratchFolder } from '@parapet/testkit/scratch';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { earlierHunts, HUNTS_KEPT, rememberHunt } from './history';

it('keeps the newest hunts, each once, in a private file that does not grow', () => {
  const folder = scratchFolder();
  vi.stubEnv('XDG_STATE_HOME', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(earlierHunts()).toEqual([]);
  for (let number = 0; number <= 2 * HUNTS_KEPT; number++) rememberHunt(`id:${number}`);
  rememberHunt('id:999');

  expect(earlierHunts().slice(0, 3)).toEqual(['id:999', 'id:1000', 'id:998']);
  const file = join(folder, 'parapet', 'hunt-history');
  expect(readFileSync(file, 'utf8').trim().split('\n')).toHaveLength(HUNTS_KEPT + 1);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
