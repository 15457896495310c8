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
  done: Promise<unknown>;
}

/** Runs checks side by side, and knows which are in flight. */
@Injectable()
export class Checker implements OnModuleDestroy {
  private readonly running = new Set<RunningCheck>();

  constructor(
    private readonly outbound: Outbound,
    private readonly recorder: CheckRecorder,
    private readonly clock: Clock,
  ) {}

  /** Resolves with the stored logs, or with null when the check was called off. */
  check(site: WebsiteRow, inspections: Inspections): Promise<MonitoringLogRow[] | null> {
    const cancel = new AbortController();
    const done = this.run(site, inspections, cancel.signal);
    const check = { websiteId: site.id, cancel, done };
    this.running.add(check);
    return done.finally(() => this.running.delete(check));
  }

  busySites(): Set<string> {
    return new Set([...this.running].map(({ websiteId }) => websiteId));
  }

  callOff(websiteId: string): void {
    for (const check of this.running) if (check.websiteId === websiteId) check.cancel.abort();
  }

  async onModuleDestroy(): Promise<void> {
    for (const { cancel } of this.running) cancel.abort();
    await Promise.allSettled([...this.running].map(({ done }) => done));
  }

  private async run(
    site: WebsiteRow,
    inspections: Inspections,
    signal: AbortSignal,
  ): Promise<MonitoringLogRow[] | null> {
    const { id: websiteId, organisationId, url, revision } = site;
    const startedAt = this.clock.now();
    try {
      const found = await probe(
        { url, ...inspections, signal },
        (request) => this.outbound.request(organisationId, request),
        startedAt,
      );
      return await this.recorder.record({ websiteId, revision, startedAt, probe: found });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
