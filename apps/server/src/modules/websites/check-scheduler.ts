import { Injectable, type OnModuleInit } from '@nestjs/common';
import { MAX_CHECK_TIMEOUT, MINUTE, pluralise, SECOND } from '@parapet/core';
import { Between, In, IsNull, LessThan, LessThanOrEqual, MoreThan, Not, Or } from 'typeorm';
import { Log } from '../../platform/config/log';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { SelfTest } from '../../platform/self-test/self-test';
import { Clock } from '../../platform/time/clock';
import { Routines, type Routine } from '../../platform/time/routines';
import { freshSchedule } from './after-edit';
import { Checker } from './checker';
import { forgetFuture } from './history/history-writer';
import { dueInspections, STALE_AFTER } from './schedule';
import { WebsiteRow } from './website.entity';

const TURN_MS = 250;
// Time for a check, and for asking the reference sites after it.
const LEASE = 2.5 * MAX_CHECK_TIMEOUT * SECOND;
const STARTS_PER_TURN = 150;
// A backlog starts at a pace, because sites that start together fall due together ever after.
const BACKLOG_PER_TURN = { most: 45, least: 10 };
const BACKLOG_AFTER = 2 * SECOND;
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
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      const table = tx.of(WebsiteRow);
      await table.update({ leasedUntil: Not(IsNull()) }, { leasedUntil: null });
      // Their heartbeats may have come while nobody was listening.
      for (const site of await table.find({
        type: 'push',
        nextCheckAt: LessThan(this.clock.iso(MINUTE)),
      }))
        await table.updateRow(site, freshSchedule(site, this.clock.now()));
    });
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
    if ((await this.database.read(SYSTEM_SCOPE).of(WebsiteRow).ids(due, 1)).length === 0) return [];

    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const busy = this.checker.busySites;
      if (busy.size >= MAX_IN_FLIGHT) return [];
      const table = tx.of(WebsiteRow);
      const order = { nextCheckAt: 'ASC' } as const;
      const recent = Between(this.clock.iso(-BACKLOG_AFTER), now);
      const onTime = await table.find(
        { ...due, nextCheckAt: recent, lastCheckedAt: Not(IsNull()) },
        { order, limit: STARTS_PER_TURN },
      );
      const room = Math.max(BACKLOG_PER_TURN.most - onTime.length, BACKLOG_PER_TURN.least);
      const backlog = await table.find(
        { ...due, id: Not(In(onTime.map(({ id }) => id))) },
        { order, limit: room },
      );
      const sites = [...onTime, ...backlog].filter(({ id }) => !busy.has(id));
      await table.update(
        { id: In(sites.map(({ id }) => id)) },
        { leasedUntil: this.clock.iso(LEASE) },
      );
      return sites;
    });
  }

  /** When the clock has been set back, checks must not wait for it to catch up. */
  private async recallFromFuture(): Promise<void> {
    const now = this.clock.now();
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      const ahead = await tx
        .of(WebsiteRow)
        .find({ monitoringEnabled: true, lastCheckedAt: MoreThan(now.toISOString()) });
      for (const site of ahead) await tx.of(WebsiteRow).updateRow(site, freshSchedule(site, now));
      await forgetFuture(tx, now);
    });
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
