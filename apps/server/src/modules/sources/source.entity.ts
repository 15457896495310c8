import type { SourceLoad, Tlp } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { ShareableRow } from '../../platform/database/row';

@Entity('sources')
export class SourceRow extends ShareableRow {
  @Column('text') name!: string;
  @Column('text') kind!: string;
  @Column('text', { nullable: true }) preset!: string | null;
  @Column('text') url!: string;
  @Column('text', { nullable: true }) format!: string | null;
  @Column('text', { nullable: true }) username!: string | null;
  @Column('text', { nullable: true }) sealedKey!: string | null;
  @Column('boolean') enabled!: boolean;
  @Column('integer') intervalMinutes!: number;
  @Column('integer') timeoutSeconds!: number;
  @Column('double precision', { nullable: true }) confidence!: number | null;
  @Column('text', { nullable: true }) tlp!: Tlp | null;
  @Column('integer', { nullable: true }) expiryDays!: number | null;
  @Column('simple-json') tags!: string[];
  @Column('boolean') alertOnContext!: boolean;
  /** Rises with each change that outdates a running fetch, which then commits nothing. */
  @Column('integer') revision!: number;
  /** How far it has got, in its kind's own terms. */
  @Column('simple-json', { nullable: true }) cursor!: object | null;
  /** It has a job, waiting or running. */
  @Column('boolean') fetching!: boolean;
  @Column('text', { nullable: true }) nextRunAt!: string | null;
  /** The service asked to be left alone until then. */
  @Column('text', { nullable: true }) notBefore!: string | null;
  @Column('text', { nullable: true }) lastAttemptAt!: string | null;
  @Column('text', { nullable: true }) lastSuccessAt!: string | null;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('integer') failures!: number;
  @Column('simple-json', { nullable: true }) lastLoad!: SourceLoad | null;
  @Column('text') createdAt!: string;
}
