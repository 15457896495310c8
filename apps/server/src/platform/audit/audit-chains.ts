import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Config } from '../config/config';
import { InstallKey, keyFile } from '../config/install-key';
import { StartupError } from '../config/startup-error';
import { Database, type Records, type Transaction } from '../database/database';
import { newId } from '../database/row';
import { organisationScope, SYSTEM_SCOPE } from '../database/scope';
import { AuditChainRow, AuditRecordRow } from './audit-record.entity';

export type ChainEnds = Omit<AuditChainRow, 'id' | 'keyId' | 'seal'>;
export type AuditEntry = Omit<AuditRecordRow, 'id' | 'sequence' | 'hash'>;

const EMPTY = { prunedSequence: 0, prunedHash: '', lastSequence: 0, lastHash: '', brokenAt: null };

/** One keyed hash chain for each organisation. Whoever has the database but not the key cannot mend it. */
@Injectable()
export class AuditChains implements OnModuleInit {
  private readonly keyId: string;

  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly key: InstallKey,
  ) {
    this.keyId = key.id;
  }

  // Going on with another key would break every chain and lose every stored secret.
  async onModuleInit(): Promise<void> {
    const chains = this.database.read(SYSTEM_SCOPE).of(AuditChainRow);
    if ((await chains.count()) === 0 || (await chains.count({ keyId: this.keyId })) > 0) return;
    throw new StartupError(
      `The database was written with another secret key. Restore ${keyFile(this.config)}, or set PARAPET_SECRET_KEY to what it held.`,
    );
  }

  begin(tx: Transaction, organisationId: string): Promise<void> {
    return this.store(tx, { ...EMPTY, organisationId });
  }

  async append(tx: Transaction, entry: AuditEntry): Promise<void> {
    const ends = await this.ends(tx, entry.organisationId);
    // Past any record that was planted ahead, which then shows as altered.
    const sequence =
      Math.max(ends.lastSequence, (await this.last(tx, entry.organisationId))?.sequence ?? 0) + 1;
    const record = { ...entry, id: newId(), sequence };
    const hash = this.hashOf(record, ends.lastHash);
    await tx.of(AuditRecordRow).insert({ ...record, hash });
    await this.store(tx, { ...ends, lastSequence: sequence, lastHash: hash });
  }

  hashOf(record: Omit<AuditRecordRow, 'hash'>, previousHash: string): string {
    const { id, organisationId, sequence, at, actor, actorId, action, targetId, target } = record;
    // A lone surrogate is stored as U+FFFD, so it is hashed as that.
    const stored = (text: string | null): string | null => text && Buffer.from(text).toString();
    const who = [stored(actor), actorId, record.ipAddress, record.reportedByClient];
    const what = [stored(action), stored(targetId), stored(target), record.details];
    return this.key.sign('audit record', previousHash, id, organisationId, sequence, at, who, what);
  }

  /** When the stored ends were tampered with, it carries on from the last record, marked as broken. */
  async ends(records: Records, organisationId: string): Promise<ChainEnds> {
    const stored = await records.of(AuditChainRow).findOne({ id: organisationId });
    if (stored && stored.seal === this.sealOf(stored)) return stored;
    const { sequence = 0, hash = '' } = (await this.last(records, organisationId)) ?? {};
    return {
      ...EMPTY,
      organisationId,
      lastSequence: sequence,
      lastHash: hash,
      brokenAt: sequence + 1,
    };
  }

  async store(tx: Transaction, ends: ChainEnds): Promise<void> {
    const { organisationId: id } = ends;
    const table = tx.within(organisationScope(id)).of(AuditChainRow);
    const row = { ...ends, id, keyId: this.keyId, seal: this.sealOf(ends) };
    if ((await table.update({ id }, row)) === 0) await table.insert(row);
  }

  private last(records: Records, organisationId: string): Promise<AuditRecordRow | null> {
    return records.of(AuditRecordRow).findOne({ organisationId }, { order: { sequence: 'DESC' } });
  }

  private sealOf(ends: ChainEnds): string {
    const { organisationId, prunedSequence, prunedHash, lastSequence, lastHash, brokenAt } = ends;
    return this.key.sign(
      'audit chain',
      organisationId,
      prunedSequence,
      prunedHash,
      lastSequence,
      lastHash,
      brokenAt,
    );
  }
}
