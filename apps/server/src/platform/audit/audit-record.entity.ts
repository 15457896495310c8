import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

@Entity('audit_records')
export class AuditRecordRow extends OwnedRow {
  @Column('text') at!: string;
  @Column('text') actor!: string;
  @Column('text', { nullable: true }) actorId!: string | null;
  @Column('text') action!: string;
  @Column('text', { nullable: true }) targetId!: string | null;
  @Column('text', { nullable: true }) target!: string | null;
  @Column('text', { nullable: true }) ipAddress!: string | null;
  @Column('simple-json') details!: Record<string, unknown>;
}
