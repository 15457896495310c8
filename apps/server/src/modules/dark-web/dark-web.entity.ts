import type { LeakNotice, Severity, TermKind } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow, ShareableRow } from '../../platform/database/row';

@Entity('leak_notices')
export class NoticeRow extends ShareableRow {
  /** The origin that brought it first, and that one's name. */
  @Column('text') originId!: string;
  @Column('text') source!: string;
  /** A hash of its type and its tracker's reference: the same notice, whoever brings it. */
  @Column('text') identity!: string;
  @Column('text') type!: LeakNotice['type'];
  @Column('text') title!: string;
  @Column('text') description!: string;
  @Column('text', { nullable: true }) domain!: string | null;
  @Column('text', { nullable: true }) group!: string | null;
  @Column('simple-json') dataClasses!: string[];
  @Column('double precision', { nullable: true }) accounts!: number | null;
  @Column('boolean', { nullable: true }) verified!: boolean | null;
  @Column('text') discoveredAt!: string;
  @Column('text') deliveredAt!: string;
}

@Entity('watched_terms')
export class TermRow extends OwnedRow {
  @Column('text') kind!: TermKind;
  @Column('text') term!: string;
  @Column('text') key!: string;
  @Column('text') addedBy!: string;
  @Column('text') addedAt!: string;
}

/** That a notice names a term. */
@Entity('leak_matches')
export class MatchRow extends OwnedRow {
  @Column('text') noticeId!: string;
  @Column('text') termId!: string;
  @Column('text') term!: string;
  @Column('boolean') asVictim!: boolean;
  @Column('text') riskLevel!: Severity;
}
