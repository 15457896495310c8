import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';
import type { Machine } from './cape-replies';

/** A CAPE server. */
@Entity('sandboxes')
export class SandboxRow extends OwnedRow {
  @Column('text') name!: string;
  @Column('text') url!: string;
  @Column('text', { nullable: true }) sealedToken!: string | null;
  /** As it last listed them. */
  @Column('simple-json') machines!: Machine[];
  /** Why it lists none. */
  @Column('text', { nullable: true }) note!: string | null;
  @Column('text') askedAt!: string;
  @Column('text', { nullable: true }) lastAnswerAt!: string | null;
  @Column('text', { nullable: true }) lastError!: string | null;
}

/** A sample that a sandbox has yet to report on. It has its analysis's id. */
@Entity('detonations')
export class DetonationRow extends OwnedRow {
  @Column('text') sandboxId!: string;
  /** Null leaves the choice to the sandbox. */
  @Column('text', { nullable: true }) machine!: string | null;
  /** The sandbox's, once it has the sample. */
  @Column('bigint', { nullable: true }) taskId!: number | null;
  @Column('text') startedAt!: string;
}
