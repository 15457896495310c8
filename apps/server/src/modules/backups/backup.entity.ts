import type { BackupInterval, BackupKind } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { Row } from '../../platform/database/row';

/** A file as it was last seen in the backup folder, so that the list can be searched and paged. */
@Entity('backups')
export class BackupRow extends Row {
  @Column('text') file!: string;
  @Column('text') kind!: BackupKind;
  @Column('text') createdAt!: string;
  @Column('bigint') size!: number;
}

/** There is at most one. */
@Entity('backup_schedule')
export class BackupScheduleRow extends Row {
  @Column('text') every!: BackupInterval;
  @Column('text') at!: string;
  @Column('text') timeZone!: string;
  @Column('integer') keep!: number;
  /** It moves on only when a backup succeeds. */
  @Column('text', { nullable: true }) dueAt!: string | null;
  /** Whether the backup that is due has opened its alert. */
  @Column('boolean') alerted!: boolean;
  @Column('text', { nullable: true }) lastAttemptAt!: string | null;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('text', { nullable: true }) lastSuccessAt!: string | null;
}
