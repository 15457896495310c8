import { Injectable } from '@nestjs/common';
import { HOUR, SECOND } from '@parapet/core';
import { Log } from '../config/log';
import { Clock } from './clock';
import { Routines } from './routines';

/** Everything that grows registers here how it is cut back. */
@Injectable()
export class Retention {
  private readonly rules = new Map<string, () => Promise<unknown>>();
  private dueAt = '';

  constructor(
    routines: Routines,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {
    routines.every('retention', 30 * SECOND, async () => {
      if (this.clock.iso() >= this.dueAt) await this.prune();
    });
  }

  register(name: string, prune: () => Promise<unknown>): void {
    this.rules.set(name, prune);
  }

  /** Runs at the start and then hourly. */
  async prune(): Promise<void> {
    this.dueAt = this.clock.iso(HOUR);
    for (const [rule, prune] of this.rules) {
      await prune().catch((err: unknown) => this.log.error({ err, rule }, 'Pruning failed'));
    }
  }
}
