import { describe, it } from 'vitest';

/** Stands for a suite that cannot run here: skipped by name, or a failure where that is not allowed. */
export function describeLacking(name: string, howToGetIt: string, { fatal = false } = {}): void {
  const lack = `${name} needs ${howToGetIt}`;
  if (!fatal) process.stderr.write(`Skipped: ${lack}\n`);
  describe(name, () => {
    it.runIf(fatal)(`needs ${howToGetIt}`, () => Promise.reject(new Error(lack)));
  });
}
