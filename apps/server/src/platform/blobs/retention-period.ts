import { Injectable } from '@nestjs/common';
import { DAY } from '@parapet/core';
import { z } from 'zod';
import { Config } from '../config/config';
import { Clock } from '../time/clock';

// A year and a month, so that this year's audit can still see all of the last.
const DEFAULT_DAYS = 400;
const RANGE = 'must be a whole number of days from 1 to 36500';

const variablesSchema = z.object({
  PARAPET_RETENTION_DAYS: z.coerce
    .number({ error: RANGE })
    .int(RANGE)
    .min(1, RANGE)
    .max(36_500, RANGE)
    .default(DEFAULT_DAYS),
});

/** How long evidence, and the events that were read from it, are kept after they arrive. */
@Injectable()
export class RetentionPeriod {
  private readonly days: number;

  constructor(
    config: Config,
    private readonly clock: Clock,
  ) {
    this.days = config.read(variablesSchema).PARAPET_RETENTION_DAYS;
  }

  /** What arrived before this time has expired. */
  cutOff(): string {
    return this.clock.iso(-this.days * DAY);
  }
}
