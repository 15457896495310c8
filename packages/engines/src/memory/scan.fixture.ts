import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { IndicatorMatcher } from '../indicators';
import type { DumpScan } from './findings';
import { scanDump, type ScanDumpOptions } from './scan-dump';

export function pathForDump(): string {
  const folder = mkdtempSync(join(tmpdir(), 'parapet-dump-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'dump');
}

export function listing(...values: string[]): IndicatorMatcher {
  const matcher = new IndicatorMatcher();
  for (const value of values) matcher.add(value, 1);
  return matcher;
}

export function scanBytes(bytes: Buffer, options: ScanDumpOptions = {}): Promise<DumpScan> {
  const path = pathForDump();
  writeFileSync(path, bytes);
  return scanDump(path, { yaraProgram: null, ...options });
}

export const rowsOf = ({ details }: Pick<DumpScan, 'details'>, id: string): unknown[][] =>
  details.find((detail) => detail.id === id)?.table?.rows ?? [];
