import type { RiskSignal, SignInMethod } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

@Entity('sessions')
export class SessionRow extends OwnedRow {
  @Column('text') userId!: string;
  @Column('text') secretHash!: string;
  @Column('text') ipAddress!: string;
  @Column('text') userAgent!: string;
  @Column('text') device!: string;
  @Column('text', { nullable: true }) country!: string | null;
  @Column('text') username!: string;
  @Column('text') method!: SignInMethod;
  @Column('boolean') secondFactor!: boolean;
  @Column('integer') riskScore!: number;
  @Column('simple-json') riskSignals!: RiskSignal[];
  @Column('text') loginTime!: string;
  @Column('text') lastActivity!: string;
  @Column('text') expiresAt!: string;
}
