import type {
  Case,
  CaseDeadlines,
  CaseEntry,
  CaseStatus,
  Classification,
  CustodyStep,
  SecurityEvent,
  Severity,
  Verdict,
} from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

/** Its entries, tasks and files are reached only through it, so its classification guards them. */
@Entity('cases')
export class CaseRow extends OwnedRow {
  @Column('integer') number!: number;
  @Column('text') classification!: Classification;
  @Column('text') title!: string;
  @Column('text') description!: string;
  @Column('text') severity!: Severity;
  @Column('text') status!: CaseStatus;
  @Column('text', { nullable: true }) assignee!: string | null;
  @Column('text', { nullable: true }) verdict!: Verdict | null;
  @Column('text', { nullable: true }) summary!: string | null;
  @Column('text', { nullable: true }) mergedInto!: string | null;
  @Column('integer') alertCount!: number;
  @Column('text') respondBy!: string;
  @Column('text', { nullable: true }) respondedAt!: string | null;
  @Column('text', { nullable: true }) respondedBy!: string | null;
  @Column('text', { nullable: true }) escalatedAt!: string | null;
  @Column('text', { nullable: true }) ticketState!: Case['ticketState'];
  @Column('text', { nullable: true }) ticketKey!: string | null;
  @Column('text', { nullable: true }) ticketUrl!: string | null;
  @Column('text', { nullable: true }) ticketProblem!: string | null;
  @Column('integer') version!: number;
  @Column('text') createdAt!: string;
  @Column('text') createdBy!: string;
  @Column('text') updatedAt!: string;
  @Column('text', { nullable: true }) closedAt!: string | null;
  @Column('text', { nullable: true }) closedBy!: string | null;
}

/** A line of the timeline. Those about a file are also its custody record. */
@Entity('case_entries')
export class CaseEntryRow extends OwnedRow {
  @Column('text') caseId!: string;
  @Column('text') kind!: CaseEntry['kind'];
  @Column('text') at!: string;
  @Column('text') recordedAt!: string;
  @Column('text') by!: string;
  @Column('text') text!: string;
  @Column('text', { nullable: true }) alertId!: string | null;
  @Column('text', { nullable: true }) eventId!: string | null;
  @Column('simple-json', { nullable: true }) event!: SecurityEvent | null;
  /** The classification of the event that it copies. */
  @Column('text', { nullable: true }) marking!: Classification | null;
  @Column('text', { nullable: true }) fileId!: string | null;
  @Column('text', { nullable: true }) step!: CustodyStep | null;
}

@Entity('case_tasks')
export class CaseTaskRow extends OwnedRow {
  @Column('text') caseId!: string;
  @Column('text') title!: string;
  @Column('text', { nullable: true }) owner!: string | null;
  @Column('text', { nullable: true }) doneAt!: string | null;
  @Column('text', { nullable: true }) doneBy!: string | null;
  @Column('integer') version!: number;
}

@Entity('case_files')
export class CaseFileRow extends OwnedRow {
  @Column('text') caseId!: string;
  @Column('text') evidenceId!: string;
  @Column('text') name!: string;
  @Column('bigint') size!: number;
  @Column('text') sha256!: string;
  @Column('text') sha1!: string;
  @Column('text') md5!: string;
  @Column('text', { nullable: true }) problem!: string | null;
  @Column('text', { nullable: true }) removedAt!: string | null;
  /** Of the YARA rules that it last met. */
  @Column('text', { nullable: true }) rulesVersion!: string | null;
  /** What the timeline has been told of its scans, which is not told twice. */
  @Column('simple-json', { nullable: true }) scanNews!: string[] | null;
}

/** One for an organisation, under the organisation's own id. */
@Entity('case_settings')
export class CaseSettingsRow extends OwnedRow {
  @Column('integer') lastNumber!: number;
  @Column('simple-json') deadlines!: Partial<CaseDeadlines>;
  @Column('text', { nullable: true }) sealedTicket!: string | null;
}
