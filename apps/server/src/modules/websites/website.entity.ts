import type {
  CheckFinding,
  CheckOptions,
  CheckStatus,
  CheckType,
  Classification,
  MonitorType,
  SecurityGrade,
  SiteCertificate,
  SiteSecurity,
  Timings,
  Website,
  WebsiteState,
} from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';
import type { Tallies } from './history/tally';

/** Epoch milliseconds, the status and the response time: short, because each check rewrites them. */
export type RecentCheck = [number, CheckStatus | 'unknown', number | null];

@Entity('websites')
export class WebsiteRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') type!: MonitorType;
  @Column('text') url!: string;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('simple-json') tags!: string[];
  @Column('boolean') monitoringEnabled!: boolean;
  @Column('boolean') sslMonitoring!: boolean;
  @Column('boolean') securityScanning!: boolean;
  @Column('boolean') alertsEnabled!: boolean;
  @Column('boolean') reference!: boolean;
  @Column('double precision') uptimeThreshold!: number;
  @Column('integer') checkInterval!: number;
  @Column('integer') retryInterval!: number;
  @Column('integer') failuresBeforeAlert!: number;
  /** Those that differ from the defaults, as they may be shown. */
  @Column('simple-json') options!: Partial<CheckOptions>;
  /** Sealed: the options that hide something, in full. */
  @Column('text', { nullable: true }) secrets!: string | null;
  @Column('text', { nullable: true }) pushTokenHash!: string | null;
  @Column('text') createdAt!: string;

  /** Rises with each edit that makes the result of a check in flight worthless. */
  @Column('integer') revision!: number;
  @Column('text', { nullable: true }) nextCheckAt!: string | null;
  @Column('text', { nullable: true }) leasedUntil!: string | null;

  @Column('text') status!: Website['status'];
  @Column('text') state!: WebsiteState;
  @Column('integer') consecutiveFailures!: number;
  @Column('text', { nullable: true }) lastCheckedAt!: string | null;
  @Column('integer', { nullable: true }) responseTime!: number | null;
  @Column('simple-json', { nullable: true }) timings!: Timings | null;
  @Column('text', { nullable: true }) address!: string | null;
  @Column('integer', { nullable: true }) statusCode!: number | null;
  @Column('text', { nullable: true }) errorMessage!: string | null;
  @Column('simple-json') recentChecks!: RecentCheck[];
  @Column('simple-json', { nullable: true }) tallies!: Tallies | null;
  /** This outage has had its alert, even if an analyst has since closed that. */
  @Column('boolean') outageAlerted!: boolean;

  /** The stretch of time that is still growing, in epoch milliseconds. */
  @Column('boolean', { nullable: true }) spanUp!: boolean | null;
  @Column('double precision') spanFrom!: number;
  @Column('double precision') spanTo!: number;
  /** The first of the failures that are not yet an outage. The time since is undecided. */
  @Column('double precision', { nullable: true }) doubtSince!: number | null;

  @Column('text', { nullable: true }) certificateCheckedAt!: string | null;
  @Column('text', { nullable: true }) certificateFingerprint!: string | null;
  @Column('text', { nullable: true }) certificateExpiresAt!: string | null;
  @Column('text', { nullable: true }) certificateProblem!: string | null;
  /** How grave the problem was when an alert last told of it. */
  @Column('text', { nullable: true }) certificateAlerted!: CheckStatus | null;

  @Column('text', { nullable: true }) securityCheckedAt!: string | null;
  @Column('integer', { nullable: true }) securityScore!: number | null;
  @Column('text', { nullable: true }) securityGrade!: SecurityGrade | null;
}

/** What inspections found, apart from the row that every check rewrites. Its id is the website's. */
@Entity('website_reports')
export class WebsiteReportRow extends OwnedRow {
  @Column('simple-json', { nullable: true }) certificate!: SiteCertificate | null;
  /** Of the last certificate that was accepted. */
  @Column('text', { nullable: true }) authority!: string | null;
  @Column('simple-json', { nullable: true }) security!: SiteSecurity | null;
  /** While the score is lower than it was: what it must get back to. */
  @Column('integer', { nullable: true }) scoreBeforeDrop!: number | null;
  /** Every origin that the page has loaded scripts from. Null until it has been read. */
  @Column('simple-json', { nullable: true }) knownOrigins!: string[] | null;
}

@Entity('monitoring_logs')
export class MonitoringLogRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') websiteId!: string;
  @Column('text') websiteName!: string;
  @Column('text') checkType!: CheckType;
  @Column('text') status!: CheckStatus;
  @Column('text') checkedAt!: string;
  @Column('integer', { nullable: true }) responseTime!: number | null;
  @Column('simple-json', { nullable: true }) timings!: Timings | null;
  @Column('text', { nullable: true }) address!: string | null;
  @Column('integer', { nullable: true }) statusCode!: number | null;
  @Column('integer', { nullable: true }) securityScore!: number | null;
  @Column('text', { nullable: true }) securityGrade!: SecurityGrade | null;
  @Column('text', { nullable: true }) errorMessage!: string | null;
  @Column('simple-json') findings!: CheckFinding[];
}
