import type { Entity as EntityRecord } from '@parapet/engines';
import { Column, Entity } from 'typeorm';
import { ShareableRow } from '../../platform/database/row';

/** What one origin says. Its id follows from the origin and the subject. */
export abstract class StatementRow extends ShareableRow {
  @Column('text') sourceId!: string;
  @Column('text') source!: string;
  @Column('text') receivedAt!: string;
}

export type Description = Omit<EntityRecord, 'kind' | 'ref'>;

@Entity('knowledge_entities')
export class EntityRow extends StatementRow {
  @Column('text') ref!: string;
  @Column('simple-json') says!: Description;
}

@Entity('knowledge_relations')
export class RelationRow extends StatementRow {
  @Column('text') type!: string;
  @Column('text') fromRef!: string;
  @Column('text') toRef!: string;
  @Column('boolean') revoked!: boolean;
}
