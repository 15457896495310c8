import { access } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { ByteSource } from '@parapet/engines';
import { In, LessThan } from 'typeorm';
import { RemovalHold } from '../backup/removal-hold';
import { Config } from '../config/config';
import { ENTRIES } from '../config/data-folder';
import { Database, type Transaction } from '../database/database';
import { SYSTEM_SCOPE, type Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { SelfTest } from '../self-test/self-test';
import { Clock } from '../time/clock';
import { Retention } from '../time/retention';
import { BlobFolder, type StoredBlob } from './blob-folder';
import { EvidenceRow } from './evidence.entity';
import { RetentionPeriod } from './retention-period';

interface Described {
  name: string;
  held?: boolean;
}

type Place = (onNamed: (sha256: string) => void) => Promise<StoredBlob>;
type UseEvidence<T> = (tx: Transaction, evidence: EvidenceRow) => Promise<T>;

/** Uploaded files, each stored once by its SHA-256, with who brought it and when. */
@Injectable()
export class Evidence {
  private readonly blobs: BlobFolder;
  /** Files that are in place while their rows are not yet. */
  private readonly arriving = new Set<{ sha256?: string }>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly period: RetentionPeriod,
    private readonly hold: RemovalHold,
    config: Config,
    selfTest: SelfTest,
    retention: Retention,
  ) {
    this.blobs = new BlobFolder(join(config.dataDir, ENTRIES.evidence));
    selfTest.register('storage: evidence', () => this.check());
    retention.register('evidence', () => this.prune());
  }

  /** Puts the bytes on the disk, and then commits their row together with whatever `use` writes. */
  bring<T>(
    scope: Scope,
    { bytes, ...described }: Described & { bytes: ByteSource },
    use: UseEvidence<T>,
  ): Promise<T> {
    return this.enter(scope, described, (onNamed) => this.blobs.write(bytes, onNamed), use);
  }

  /** The same for a file in the data folder, already flushed and hashed. The caller then removes it. */
  adopt<T>(
    scope: Scope,
    { path, sha256, size, ...described }: Described & StoredBlob & { path: string },
    use: UseEvidence<T>,
  ): Promise<T> {
    const place: Place = async (onNamed) => {
      onNamed(sha256);
      await this.blobs.adopt(path, sha256);
      return { sha256, size };
    };
    return this.enter(scope, described, place, use);
  }

  private async enter<T>(
    scope: Scope,
    { name, held = false }: Described,
    place: Place,
    use: UseEvidence<T>,
  ): Promise<T> {
    const arrival: { sha256?: string } = {};
    this.arriving.add(arrival);
    try {
      const blob = await place((sha256) => (arrival.sha256 = sha256));
      return await this.database.write(scope, async (tx) => {
        const brought = { broughtBy: scope.actor.name, broughtAt: this.clock.iso() };
        const row = { ...blob, ...brought, name, held, classification: 'unclassified' as const };
        return use(tx, await tx.of(EvidenceRow).insert(row));
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      throw new Refusal(507, 'disk_full', `The server's disk has no room for ${name}`);
    } finally {
      this.arriving.delete(arrival);
    }
  }

  pathOf(sha256: string): string {
    return this.blobs.pathOf(sha256);
  }

  /** Those of these that have expired or been discarded. */
  async gone(ids: readonly string[]): Promise<string[]> {
    const kept = new Set(
      await this.database
        .read(SYSTEM_SCOPE)
        .of(EvidenceRow)
        .ids({ id: In(ids) }),
    );
    return ids.filter((id) => !kept.has(id));
  }

  /** The bytes go too, unless someone else brought the same. */
  async discard(tx: Transaction, id: string): Promise<void> {
    const row = await tx.of(EvidenceRow).findOne({ id });
    if (!row) return;
    await tx.of(EvidenceRow).delete({ id });
    tx.afterCommit(() => this.removeLater(row.sha256));
  }

  private removeLater(sha256: string): void {
    this.database.writeLater(SYSTEM_SCOPE, (tx) => this.removeIfUnused(tx, sha256));
  }

  // In the write queue, no row for the file can appear between the count and the removal.
  private async removeIfUnused(tx: Transaction, sha256: string): Promise<void> {
    if ((await tx.of(EvidenceRow).count({ sha256 })) > 0) return;
    if (this.hold.postpones(sha256, () => this.removeLater(sha256))) return;
    if (![...this.arriving].some((file) => file.sha256 === sha256)) this.blobs.remove(sha256);
  }

  // Going by the files' own age also finds those that a crash left without a row.
  private async prune(): Promise<void> {
    const cutOff = this.period.cutOff();
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(EvidenceRow).delete({ broughtAt: LessThan(cutOff), held: false }),
    );
    for await (const sha256 of this.blobs.writtenBefore(cutOff)) {
      await this.database.write(SYSTEM_SCOPE, (tx) => this.removeIfUnused(tx, sha256));
    }
  }

  private async check(): Promise<string> {
    await this.blobs.check();
    const rows = this.database.read(SYSTEM_SCOPE).of(EvidenceRow);
    const newest = await rows.findOne({}, { order: { id: 'DESC' } });
    if (newest) {
      await access(this.pathOf(newest.sha256)).catch(() => {
        throw new Error('The newest file is missing from the evidence folder');
      });
    }
    return 'The evidence folder reads and writes';
  }
}
