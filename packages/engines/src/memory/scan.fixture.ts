import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@parapet/testkit/scratch';
import { IndicatorMatcher } from '../indicators';
import type { DumpScan } from './findings';
import { scanDump, type ScanDumpOptions } from './scan-dump';

export function listing(...values: string[]): IndicatorMatcher {
  const matcher = new IndicatorMatcher();
  for (const value of values) matcher.add(value, 1);
  return matcher;
}

export function scanBytes(bytes: Buffer, options: ScanDumpOptions = {}): Promise<DumpScan> {
  const path = join(scratchFolder(), 'dump');
  writeFileSync(path, bytes);
  return scanDump(path, { yaraProgram: null, ...options });
}

export const rowsOf = ({ details }: Pick<DumpScan, 'details'>, id: string): unknown[][] =>
  details.find((detail) => detail.id === id)?.table?.rows ?? [];
