import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe } from 'vitest';
import { describeLacking } from './requirement';

/** A suite that runs one of OASIS's own programs, whose path it is given. */
export function describeWithOasis(
  name: string,
  program: 'medallion' | 'stix2_validator',
  suite: (path: string) => void,
): void {
  const path = fileURLToPath(new URL(`../../../.cache/oasis/bin/${program}`, import.meta.url));
  const fatal = process.env.CI === 'true';
  if (existsSync(path)) describe(name, () => suite(path));
  else describeLacking(name, `OASIS's ${program}: npm run install:oasis`, { fatal });
}
