import type {
  AnalysisStep,
  Classification,
  DumpFormat,
  DumpStatus,
  MemoryDump,
  SampleVerdict,
} from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';
import type { DumpFindings, MachineFindings } from './findings';

@Entity('memory_dumps')
export class DumpRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') fileName!: string;
  @Column('text') status!: DumpStatus;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('text', { nullable: true }) format!: DumpFormat | null;
  @Column('text', { nullable: true }) operatingSystem!: string | null;
  @Column('text', { nullable: true }) architecture!: string | null;
  @Column('text', { nullable: true }) profile!: string | null;
  @Column('bigint', { nullable: true }) sizeBytes!: number | null;
  /** How many of its bytes are safely on the disk. */
  @Column('bigint') received!: number;
  /** Names the sender and the file, so that sending it again resumes. */
  @Column('text', { nullable: true }) fingerprint!: string | null;
  @Column('text', { nullable: true }) sha256!: string | null;
  @Column('text', { nullable: true }) evidenceId!: string | null;
  /** Set when it is read in the operator's folder, and not stored. */
  @Column('text', { nullable: true }) nameInFolder!: string | null;
  @Column('integer', { nullable: true }) processCount!: number | null;
  @Column('text') source!: string;
  @Column('text', { nullable: true }) analysisId!: string | null;
  @Column('text', { nullable: true }) verdict!: SampleVerdict | null;
  @Column('simple-json') custody!: MemoryDump['custody'];
  @Column('text') createdAt!: string;
  @Column('text') updatedAt!: string;
}

/** What is known of one dump. The verdict and the counts follow from the three kinds of findings. */
@Entity('memory_analyses')
export class MemoryAnalysisRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') dumpId!: string;
  @Column('text') fileName!: string;
  @Column('text') verdict!: SampleVerdict;
  @Column('text') summary!: string;
  @Column('boolean') exploitDetected!: boolean;
  @Column('integer') maliciousProcessCount!: number;
  @Column('simple-json', { nullable: true }) scanned!: DumpFindings | null;
  @Column('simple-json', { nullable: true }) machine!: MachineFindings | null;
  /** How the operator's command went. */
  @Column('simple-json', { nullable: true }) command!: AnalysisStep | null;
  @Column('text', { nullable: true }) alertId!: string | null;
  @Column('double precision', { nullable: true }) analysisDuration!: number | null;
  @Column('text') completedAt!: string;
}

/** What one plugin of Volatility wrote for a dump. */
@Entity('memory_attachments')
export class AttachmentRow extends OwnedRow {
  @Column('text') dumpId!: string;
  @Column('text') plugin!: string;
  @Column('integer') records!: number;
  @Column('text') name!: string;
  @Column('text') sha256!: string;
  @Column('text') evidenceId!: string;
}
