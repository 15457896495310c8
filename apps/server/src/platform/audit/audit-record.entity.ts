import { Column, Entity, type ValueTransformer } from 'typeorm';
import { z } from 'zod';
import { OwnedRow } from '../database/row';

// A record that was tampered with must still load, to be reported.
const DETAILS: ValueTransformer = {
  to: (details: object) => JSON.stringify(details),
  from(stored: string): unknown {
    try {
      return z.record(z.string(), z.unknown()).parse(JSON.parse(stored));
    } catch {
      return { unreadable: stored };
    }
  },
};

@Entity('audit_records')
export class AuditRecordRow extends OwnedRow {
  @Column('bigint') sequence!: number;
  @Column('text') at!: string;
  @Column('text') actor!: string;
  @Column('text', { nullable: true }) actorId!: string | null;
  @Column('text') action!: string;
  @Column('text', { nullable: true }) targetId!: string | null;
  @Column('text', { nullable: true }) target!: string | null;
  @Column('text', { nullable: true }) ipAddress!: string | null;
  @Column('text', { transformer: DETAILS }) details!: Record<string, unknown>;
  @Column('boolean') reportedByClient!: boolean;
  /** Keyed, over this record and the hash of the one before. */
  @Column('text') hash!: string;
}

/** Both ends of one organisation's chain, so that cutting either shows. Its id is the organisation's. */
@Entity('audit_chains')
export class AuditChainRow extends OwnedRow {
  @Column('bigint') prunedSequence!: number;
  @Column('text') prunedHash!: string;
  @Column('bigint') lastSequence!: number;
  @Column('text') lastHash!: string;
  /** Where this row was once found altered or gone: records may be missing there. */
  @Column('bigint', { nullable: true }) brokenAt!: number | null;
  @Column('text') keyId!: string;
  @Column('text') seal!: string;
}
