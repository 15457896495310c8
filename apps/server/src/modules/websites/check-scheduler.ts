import { Injectable, type OnModuleInit } from '@nestjs/common';
import { pluralise, SECOND } from '@parapet/core';
import { In, IsNull, LessThan, LessThanOrEqual, MoreThan, Not, Or } from 'typeorm';
import { Log } from '../../platform/config/log';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { SelfTest } from '../../platform/self-test/self-test';
import { Clock } from '../../platform/time/clock';
import { Routines, type Routine } from '../../platform/time/routines';
import { Checker } from './checker';
import { CHECK_TIMEOUT } from './checks/probe';
import { dueInspections, STALE_AFTER } from './schedule';
import { WebsiteRow } from './website.entity';

const TURN_MS = 250;
const LEASE = 3 * CHECK_TIMEOUT;
const STARTS_PER_TURN = 100;
// A waiting check costs a socket and little else, so many may hang without delaying the rest.
const MAX_IN_FLIGHT = 2000;
const SILENCE_LIMIT = 15 * SECOND;

/** Leases the sites that are due and starts their checks, without waiting for any to end. */
@Injectable()
export class CheckScheduler implements OnModuleInit {
  private readonly routine: Routine;
  private lastTurn = { real: performance.now(), clock: '' };
  private lastCheckBroke = false;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly checker: Checker,
    private readonly log: Log,
    routines: Routines,
    selfTest: SelfTest,
  ) {
    this.routine = routines.every('website checks', TURN_MS, () => this.turn());
    selfTest.register('website checks', () => this.checkSelf());
  }

  /** The last run's leases died with it. If they are another server's, a check merely runs twice. */
  async onModuleInit(): Promise<void> {
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(WebsiteRow).update({ leasedUntil: Not(IsNull()) }, { leasedUntil: null }),
    );
    await this.recallFromFuture();
  }

  wake(): void {
    this.routine.wake();
  }

  private async turn(): Promise<void> {
    if (this.clock.iso(STALE_AFTER) < this.lastTurn.clock) await this.recallFromFuture();
    const sites = await this.leaseDueSites();
    const now = this.clock.now();
    for (const site of sites) void this.start(site, now);
    if (sites.length === STARTS_PER_TURN) this.wake();
    this.lastTurn = { real: performance.now(), clock: now.toISOString() };
  }

  private async start(site: WebsiteRow, now: Date): Promise<void> {
    try {
      await this.checker.check(site, dueInspections(site, now));
      this.lastCheckBroke = false;
    } catch (err) {
      this.lastCheckBroke = true;
      this.log.error({ err, website: site.id }, 'A check could not be run or stored');
    }
  }

  private async leaseDueSites(): Promise<WebsiteRow[]> {
    const now = this.clock.iso();
    const due = { nextCheckAt: LessThanOrEqual(now), leasedUntil: Or(IsNull(), LessThan(now)) };
    if (!(await this.database.read(SYSTEM_SCOPE).of(WebsiteRow).findOne(due))) return [];

    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const busy = this.checker.busySites();
      if (busy.size >= MAX_IN_FLIGHT) return [];
      const table = tx.of(WebsiteRow);
      const found = await table.find(due, {
        order: { nextCheckAt: 'ASC' },
        limit: STARTS_PER_TURN,
      });
      const sites = found.filter(({ id }) => !busy.has(id));
      await table.update(
        { id: In(sites.map(({ id }) => id)) },
        { leasedUntil: this.clock.iso(LEASE) },
      );
      return sites;
    });
  }

  /** When the clock has been set back, checks must not wait for it to catch up. */
  private async recallFromFuture(): Promise<void> {
    const now = this.clock.iso();
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx
        .of(WebsiteRow)
        .update(
          { monitoringEnabled: true, lastCheckedAt: MoreThan(now) },
          { nextCheckAt: now, leasedUntil: null },
        ),
    );
  }

  private async checkSelf(): Promise<string> {
    const silence = performance.now() - this.lastTurn.real;
    if (silence > SILENCE_LIMIT) {
      throw new Error(
        `The scheduler has not run for ${pluralise(Math.round(silence / SECOND), 'second')}`,
      );
    }
    if (this.lastCheckBroke)
      throw new Error("The last check could not be run or stored; see the server's log");
    return 'The scheduler is running';
  }
}
