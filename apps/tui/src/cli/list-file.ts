import { basename } from 'node:path';
import { DETECTION_BYTES } from '@parapet/core';
import {
  bestFormats,
  DamagedFile,
  fileBytes,
  INTEL_READERS,
  peek,
  ReadReport,
  sampleOf,
  type Claim,
} from '@parapet/engines';
import { CommandError } from './exit';

async function claimsIn(path: string, report: ReadReport): Promise<Claim[]> {
  const { head, whole, close } = await peek(fileBytes(path), DETECTION_BYTES);
  try {
    const [reader] = bestFormats(INTEL_READERS, await sampleOf(basename(path), head));
    if (!reader) throw new CommandError(`${path} holds no indicator in any known format.`);
    const claims: Claim[] = [];
    for await (const records of reader.read(whole, { report, zone: 'UTC', now: new Date() })) {
      for (const record of records) if (record.kind === 'claim') claims.push(record);
    }
    return claims;
  } catch (error) {
    throw error instanceof DamagedFile ? new CommandError(`${path}: ${error.message}`) : error;
  } finally {
    await close();
  }
}

/** What a file of intelligence lists and does not take back, read with no server. */
export async function standingClaimsIn(
  path: string,
  warn: (sentence: string) => void,
): Promise<Claim[]> {
  const report = new ReadReport();
  const claims = await claimsIn(path, report);
  for (const warning of report.warnings()) warn(`${path}: ${warning}`);
  if (claims.length === 0) throw new CommandError(`${path} holds no indicator.`);
  const keyOf = ({ value, ref }: Claim): string => `${ref} ${value}`;
  const revoked = new Set(claims.filter((claim) => claim.revoked).map(keyOf));
  return claims.filter((claim) => !revoked.has(keyOf(claim)));
}
