import { existsSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Evidence } from '../../platform/blobs/evidence';
import { InstallKey } from '../../platform/config/install-key';
import type { Transaction } from '../../platform/database/database';
import { Refusal } from '../../platform/http/refusal';
import { AnalysisRow } from './analysis.entity';
import type { StoredSample } from './sample-tasks';

const PASSWORD_PURPOSE = 'sample-passwords';

export type ShelvedSample = StoredSample & { sha256: string };

/** Samples lie among the evidence: named by their hash, with no extension and no right to run. */
@Injectable()
export class SampleShelf {
  constructor(
    private readonly evidence: Evidence,
    private readonly key: InstallKey,
  ) {}

  find(row: AnalysisRow): ShelvedSample | null {
    const { evidenceId, sha256, fileName: name } = row;
    if (evidenceId === null || sha256 === null) return null;
    const path = this.evidence.pathOf(sha256);
    return existsSync(path) ? { path, sha256, name, password: this.passwordOf(row) } : null;
  }

  get(row: AnalysisRow): ShelvedSample {
    const sample = this.find(row);
    if (sample) return sample;
    const message = `${row.fileName} is not stored, only a report of it. Import the file itself`;
    throw new Refusal(409, 'sample_not_stored', message);
  }

  passwordOf({ sealedPassword }: AnalysisRow): string | undefined {
    return (sealedPassword && this.key.unseal(PASSWORD_PURPOSE, sealedPassword)) ?? undefined;
  }

  seal(password: string): string {
    return this.key.seal(PASSWORD_PURPOSE, password);
  }

  /** The evidence that holds a file, if any analysis has it. */
  async evidenceOf(tx: Transaction, sha256: string | null): Promise<string | null> {
    if (sha256 === null) return null;
    const holder = await tx.of(AnalysisRow).findOne({ sha256, evidenceId: Not(IsNull()) });
    return holder?.evidenceId ?? null;
  }

  /** A newer bringing of a file stands for all of its analyses, and is kept for longer. */
  async restock(tx: Transaction, sha256: string, evidenceId: string): Promise<void> {
    const table = tx.of(AnalysisRow);
    const former = new Set((await table.find({ sha256 })).map((row) => row.evidenceId));
    await table.update({ sha256 }, { evidenceId });
    for (const id of former) if (id !== evidenceId) await this.release(tx, id);
  }

  /** Discards a sample that no analysis needs any more. */
  async release(tx: Transaction, evidenceId: string | null): Promise<void> {
    if (evidenceId === null) return;
    const all = tx.within({ ...tx.scope, clearance: 'top_secret' });
    if ((await all.of(AnalysisRow).count({ evidenceId })) === 0)
      await this.evidence.discard(all, evidenceId);
  }
}
