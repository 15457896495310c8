import { randomInt } from 'node:crypto';
import { Column, PrimaryColumn } from 'typeorm';

const SERIAL_DIGITS = 7;
let last = { time: 0, serial: 0 };

/**
 * Sixteen characters, short enough to read and type: the time, then a random serial number. Ids
 * rise, so they break ties in the order that rows were made. They are not secrets.
 */
export function newId(): string {
  const time = Date.now();
  last =
    time > last.time
      ? { time, serial: randomInt(36 ** SERIAL_DIGITS / 2) }
      : { ...last, serial: last.serial + 1 };
  return (
    last.time.toString(36).padStart(9, '0') + last.serial.toString(36).padStart(SERIAL_DIGITS, '0')
  );
}

/**
 * A row of an install-wide table. The two kinds below are filtered by the scope's organisations,
 * and any table with a `classification` column by its clearance too.
 */
export abstract class Row {
  @PrimaryColumn('text') id!: string;
}

export abstract class OwnedRow extends Row {
  @Column('text') organisationId!: string;
}

/** With no organisation, it is read by all and changed only in the system's scope. */
export abstract class ShareableRow extends Row {
  @Column('text', { nullable: true }) organisationId!: string | null;
}
