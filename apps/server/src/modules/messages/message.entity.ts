import type { Message } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

/** Always belongs to the operator's organisation. */
@Entity('messages')
export class MessageRow extends OwnedRow {
  @Column('text') kind!: Message['kind'];
  @Column('text') name!: string;
  @Column('text') email!: string;
  @Column('text', { nullable: true }) company!: string | null;
  @Column('text', { nullable: true }) subject!: string | null;
  @Column('text') message!: string;
  @Column('text') ipAddress!: string;
  @Column('text') sender!: string;
  @Column('text') receivedAt!: string;
  @Column('boolean') unread!: boolean;
}
