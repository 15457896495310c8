import type {
  CheckFinding,
  CheckStatus,
  CheckType,
  Classification,
  UptimeSpan,
  Website,
} from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

@Entity('websites')
export class WebsiteRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') url!: string;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('boolean') monitoringEnabled!: boolean;
  @Column('boolean') sslMonitoring!: boolean;
  @Column('boolean') securityScanning!: boolean;
  @Column('boolean') alertsEnabled!: boolean;
  @Column('double precision') uptimeThreshold!: number;
  @Column('integer') checkInterval!: number;
  @Column('integer') failuresBeforeAlert!: number;
  @Column('text') createdAt!: string;

  /** Rises with each edit that makes the result of a check in flight worthless. */
  @Column('integer') revision!: number;
  @Column('text', { nullable: true }) nextCheckAt!: string | null;
  @Column('text', { nullable: true }) leasedUntil!: string | null;

  @Column('text') status!: Website['status'];
  @Column('integer') consecutiveFailures!: number;
  @Column('text', { nullable: true }) lastCheckedAt!: string | null;
  @Column('integer', { nullable: true }) responseTime!: number | null;
  @Column('integer', { nullable: true }) statusCode!: number | null;
  @Column('text', { nullable: true }) errorMessage!: string | null;
  @Column('simple-json') recentChecks!: Website['recentChecks'];
  @Column('simple-json') uptimeSpans!: UptimeSpan[];
  /** The totals of the spans, for SQL to add up. */
  @Column('integer') upMs!: number;
  @Column('integer') downMs!: number;
  /** This outage has had its alert, even if an analyst has since closed that. */
  @Column('boolean') outageAlerted!: boolean;

  @Column('text', { nullable: true }) certificateCheckedAt!: string | null;
  @Column('text', { nullable: true }) certificateExpiresAt!: string | null;
  @Column('text', { nullable: true }) certificateProblem!: string | null;
  /** How grave the problem was when an alert last told of it. */
  @Column('text', { nullable: true }) certificateAlerted!: CheckStatus | null;

  @Column('text', { nullable: true }) securityCheckedAt!: string | null;
  @Column('integer', { nullable: true }) securityScore!: number | null;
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
  @Column('integer', { nullable: true }) statusCode!: number | null;
  @Column('integer', { nullable: true }) securityScore!: number | null;
  @Column('text', { nullable: true }) errorMessage!: string | null;
  @Column('simple-json') findings!: CheckFinding[];
}
