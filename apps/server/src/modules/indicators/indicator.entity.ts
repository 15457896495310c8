import type {
  Classification,
  IndicatorClaim,
  IndicatorStatus,
  IndicatorType,
  MarkKind,
  Tlp,
} from '@parapet/core';
import type { KnownGoodValues } from '@parapet/engines';
import { Column, Entity } from 'typeorm';
import { OwnedRow, Row, ShareableRow } from '../../platform/database/row';

/** One row. Raising it is what makes all that a load wrote visible, together. */
@Entity('indicator_version')
export class VersionRow extends Row {
  @Column('integer') version!: number;
}

/** Visible from one version of the indicators, and until another. */
export abstract class VersionedRow extends ShareableRow {
  @Column('integer') version!: number;
  @Column('integer', { nullable: true }) endVersion!: number | null;
  @Column('text') type!: IndicatorType;
  @Column('text') ioc!: string;
}

/** What a source says beyond naming the value. What it does not say is left out. */
export type Statement = {
  [Field in Exclude<keyof IndicatorClaim, 'source' | 'claimedAt' | 'ref' | 'about'>]?: NonNullable<
    IndicatorClaim[Field]
  >;
} & { revoked?: boolean };

/** That one source lists one value. */
@Entity('indicator_claims')
export class ClaimRow extends VersionedRow {
  @Column('text') sourceId!: string;
  @Column('text') source!: string;
  /** Empty when the source has no ids. */
  @Column('text') ref!: string;
  /** The `ref` of its report, or empty. */
  @Column('text') about!: string;
  @Column('simple-json') says!: Statement;
  @Column('text') claimedAt!: string;
  /** The last load of its source that held it. */
  @Column('integer') loadedIn!: number;
}

/**
 * A value as its owner sees it, for lists to filter and sort by; all of it follows from the claims
 * and the rulings. An organisation has a row of its own where it sees more than the shared one.
 */
@Entity('indicators')
export class IndicatorRow extends VersionedRow {
  @Column('text') status!: IndicatorStatus;
  @Column('boolean') malicious!: boolean;
  @Column('double precision') confidence!: number;
  @Column('text', { nullable: true }) tlp!: Tlp | null;
  @Column('simple-json') tags!: string[];
  @Column('simple-json') sources!: string[];
  @Column('text', { nullable: true }) group!: string | null;
  @Column('text') firstSeen!: string;
  @Column('text') lastSeen!: string;
  /** Of a shared row: the ids of the organisations that have their own, with spaces between. */
  @Column('text') shadowedBy!: string;
  /** When age or expiry will next change it. */
  @Column('text', { nullable: true }) changesAt!: string | null;
}

/** The events of one classification that have held a listed value. */
@Entity('indicator_sightings')
export class SightingRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') ioc!: string;
  @Column('double precision') count!: number;
  /** How many of them no alert has counted, because the indicator was not active. */
  @Column('double precision') untold!: number;
  /** The time of the earliest of those. */
  @Column('text', { nullable: true }) firstUntold!: string | null;
  @Column('text') firstSeen!: string;
  @Column('text') lastSeen!: string;
}

@Entity('indicator_marks')
export class MarkRow extends OwnedRow {
  @Column('text') type!: IndicatorType;
  @Column('text') ioc!: string;
  @Column('text') kind!: MarkKind;
  @Column('text') note!: string;
  @Column('text') markedBy!: string;
  @Column('text') markedAt!: string;
}

@Entity('warning_lists')
export class WarningListRow extends ShareableRow {
  @Column('text') sourceId!: string;
  @Column('text') source!: string;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('integer') size!: number;
  @Column('text') updatedAt!: string;
}

/** Apart, so that listing the lists does not read them. Its id is the list's. */
@Entity('warning_list_values')
export class WarningValuesRow extends Row {
  @Column('simple-json') content!: KnownGoodValues;
}
