import type { ExplorerKind } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { Row } from '../../platform/database/row';

@Entity('explorers')
export class ExplorerRow extends Row {
  @Column('text') kind!: ExplorerKind;
  @Column('text') network!: string;
  @Column('text') url!: string;
  @Column('text', { nullable: true }) sealedKey!: string | null;
  @Column('boolean') hosted!: boolean;
  @Column('boolean') automatic!: boolean;
  @Column('text', { nullable: true }) lastAnswerAt!: string | null;
  @Column('text', { nullable: true }) lastError!: string | null;
}
