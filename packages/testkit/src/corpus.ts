import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from 'vitest';
import { describeLacking } from './requirement';

/** A suite on public data that others wrote. `pathOf` takes a path inside the corpus. */
export function describeWithCorpus(
  name: string,
  suite: (pathOf: (file: string) => string) => void,
): void {
  const folder = process.env.PARAPET_CORPUS;
  if (folder && existsSync(folder)) describe(name, () => suite((file) => resolve(folder, file)));
  else describeLacking(name, 'the public data: set PARAPET_CORPUS to its folder');
}
