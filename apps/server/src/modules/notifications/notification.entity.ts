import type { ChannelKind, Delivery, Severity } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';
import type { Notice } from './notice';

@Entity('channels')
export class ChannelRow extends OwnedRow {
  @Column('text') name!: string;
  @Column('text') kind!: ChannelKind;
  @Column('text') host!: string;
  @Column('text') sealedDestination!: string;
  @Column('boolean') enabled!: boolean;
  @Column('text') minSeverity!: Severity;
  @Column('simple-json') detectors!: string[];
  @Column('simple-json') tags!: string[];
  @Column('text') filter!: string;
  @Column('boolean') everyOrganisation!: boolean;
  @Column('boolean') recoveries!: boolean;
  @Column('integer') reminderMinutes!: number;
  @Column('boolean') messages!: boolean;
  @Column('text', { nullable: true }) lastAttemptAt!: string | null;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('text') createdAt!: string;
}

/** That a channel was told of an alert that is still unclosed. */
@Entity('told_alerts')
export class ToldAlertRow extends OwnedRow {
  @Column('text') channelId!: string;
  @Column('text') alertId!: string;
  @Column('text') toldAt!: string;
  @Column('text') severity!: Severity;
  /** The delivery that announced it together with others. */
  @Column('text', { nullable: true }) digestId!: string | null;
  /** What to say again; null once someone has acknowledged it. */
  @Column('simple-json', { nullable: true }) reminder!: Notice | null;
}

/** Waits a moment for others, to go with them as one message. */
@Entity('waiting_notices')
export class WaitingNoticeRow extends OwnedRow {
  @Column('text') channelId!: string;
  @Column('simple-json') notice!: Notice;
  @Column('text') createdAt!: string;
}

@Entity('deliveries')
export class DeliveryRow extends OwnedRow {
  @Column('text') channelId!: string;
  @Column('text') channelName!: string;
  @Column('text') title!: string;
  /** Emptied once it is sent or given up. */
  @Column('simple-json') notices!: Notice[];
  @Column('text') status!: Delivery['status'];
  @Column('integer') attempts!: number;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('text') createdAt!: string;
  @Column('text', { nullable: true }) nextAttemptAt!: string | null;
  @Column('text', { nullable: true }) sentAt!: string | null;
}
