import type { MaintenanceSettings } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../../platform/database/row';

@Entity('maintenance_windows')
export class MaintenanceWindowRow extends OwnedRow implements MaintenanceSettings {
  @Column('text') name!: string;
  @Column('boolean') enabled!: boolean;
  @Column('text') timeZone!: string;
  @Column('text') repeat!: MaintenanceSettings['repeat'];
  @Column('text', { nullable: true }) date!: string | null;
  @Column('text', { nullable: true }) until!: string | null;
  @Column('text') time!: string;
  @Column('integer') durationMinutes!: number;
  @Column('simple-json') weekdays!: MaintenanceSettings['weekdays'];
  @Column('simple-json') daysOfMonth!: number[];
  @Column('boolean') everyWebsite!: boolean;
  @Column('simple-json') websiteIds!: string[];
  @Column('simple-json') tags!: string[];
  @Column('text') createdAt!: string;
}
