import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Outbound } from '../../platform/outbound/outbound';
import { Clock } from '../../platform/time/clock';
import { CheckRecorder } from './check-recorder';
import { probe } from './checks/probe';
import type { Inspections } from './schedule';
import type { MonitoringLogRow, WebsiteRow } from './website.entity';

interface RunningCheck {
  websiteId: string;
  cancel: AbortController;
  /** A check of the same site that began later has already ended. */
  overtaken: boolean;
}

/** Runs checks side by side, and knows which are in flight. */
@Injectable()
export class Checker implements OnModuleDestroy {
  private readonly running = new Map<RunningCheck, Promise<unknown>>();

  constructor(
    private readonly outbound: Outbound,
    private readonly recorder: CheckRecorder,
    private readonly clock: Clock,
  ) {}

  /** Resolves with the stored logs, or with null when the check was called off. */
  check(site: WebsiteRow, inspections: Inspections): Promise<MonitoringLogRow[] | null> {
    const check = { websiteId: site.id, cancel: new AbortController(), overtaken: false };
    const done = this.run(site, inspections, check);
    this.running.set(check, done);
    return done.finally(() => this.running.delete(check));
  }

  busySites(): Set<string> {
    return new Set([...this.running.keys()].map(({ websiteId }) => websiteId));
  }

  callOff(websiteId: string): void {
    for (const { cancel } of this.checksOf(websiteId)) cancel.abort();
  }

  async onModuleDestroy(): Promise<void> {
    for (const { cancel } of this.running.keys()) cancel.abort();
    await Promise.allSettled(this.running.values());
  }

  /** In the order in which they began. */
  private checksOf(websiteId: string): RunningCheck[] {
    return [...this.running.keys()].filter((check) => check.websiteId === websiteId);
  }

  private async run(
    site: WebsiteRow,
    inspections: Inspections,
    check: RunningCheck,
  ): Promise<MonitoringLogRow[] | null> {
    const { id: websiteId, organisationId, url, revision } = site;
    const { signal } = check.cancel;
    const startedAt = this.clock.now();
    try {
      const found = await probe(
        { url, ...inspections, signal },
        (request) => this.outbound.request(organisationId, request),
        startedAt,
      );
      const checks = this.checksOf(websiteId);
      for (const earlier of checks.slice(0, checks.indexOf(check))) earlier.overtaken = true;
      const { overtaken } = check;
      return await this.recorder.record({
        websiteId,
        revision,
        startedAt,
        overtaken,
        probe: found,
      });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
