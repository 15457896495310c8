import type {
  AnalysisStatus,
  AnalysisStep,
  Behaviour,
  Classification,
  FileReport,
  Reason,
  SampleVerdict,
} from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

/** A file as the built-in analyser last saw it, or one run of it in a sandbox. */
@Entity('malware_analyses')
export class AnalysisRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') fileName!: string;
  @Column('text', { nullable: true }) sha256!: string | null;
  @Column('bigint', { nullable: true }) size!: number | null;
  @Column('text', { nullable: true }) typeName!: string | null;
  /** Of the sample, while it is stored. */
  @Column('text', { nullable: true }) evidenceId!: string | null;
  @Column('text', { nullable: true }) sealedPassword!: string | null;
  @Column('text') environment!: string;
  /** Null for a report that came as a file. */
  @Column('text', { nullable: true }) environmentId!: string | null;
  @Column('boolean') detonated!: boolean;
  /** The SHA-256 of such a report, by which a copy is known. */
  @Column('text', { nullable: true }) reportDigest!: string | null;
  /** Of the YARA rules that it has met. */
  @Column('text', { nullable: true }) rulesVersion!: string | null;
  /** Of the indicators that it has met. */
  @Column('integer', { nullable: true }) indicatorsVersion!: number | null;
  @Column('text') status!: AnalysisStatus;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('text', { nullable: true }) verdict!: SampleVerdict | null;
  @Column('text') summary!: string;
  @Column('boolean') malicious!: boolean;
  @Column('double precision', { nullable: true }) confidence!: number | null;
  @Column('simple-json') threatCategory!: string[];
  /** The start of each list. */
  @Column('simple-json') findings!: Behaviour;
  @Column('integer') fileCount!: number;
  @Column('text', { nullable: true }) alertId!: string | null;
  @Column('text') submittedBy!: string;
  @Column('text') startTime!: string;
  @Column('text', { nullable: true }) endTime!: string | null;
  /** When it arrived or was last asked for, which retention goes by. */
  @Column('text') askedAt!: string;
}

/** What is too large to list. It has its analysis's id. */
@Entity('malware_results')
export class ResultRow extends OwnedRow {
  @Column('text') classification!: Classification;
  /** Of all its files, so that new indicators can meet them without the rest being read. */
  @Column('simple-json') hashes!: string[];
  @Column('simple-json') files!: FileReport[];
  @Column('simple-json') reasons!: Reason[];
  @Column('simple-json') steps!: AnalysisStep[];
  @Column('simple-json') findings!: Behaviour;
}
