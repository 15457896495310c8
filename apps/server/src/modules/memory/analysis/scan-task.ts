import { IndicatorMatcher, scanDump, type DumpScan, type YaraRule } from '@parapet/engines';
import { defineTask } from '../../../platform/workers/task';

export interface DumpToScan {
  path: string;
  rules: YaraRule[];
  /** Values in normal form, each text holding many, one a line. */
  listed: string[];
  yaraProgram: string | null;
}

function matcherOf(listed: readonly string[]): IndicatorMatcher | undefined {
  const matcher = new IndicatorMatcher();
  for (const lines of listed) for (const value of lines.split('\n')) matcher.add(value, 1);
  return listed.length > 0 ? matcher : undefined;
}

export const scanStoredDump = defineTask<DumpToScan, DumpScan, number>(
  'scan-dump',
  async ({ path, listed, ...options }, update) => {
    let sending = Promise.resolve();
    const scan = await scanDump(path, {
      ...options,
      indicators: matcherOf(listed),
      onProgress: (share) => void (sending = sending.then(() => update(share))),
    });
    await sending;
    return scan;
  },
);
