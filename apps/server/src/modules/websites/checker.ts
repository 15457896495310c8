import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { formatDuration, SECOND } from '@parapet/core';
import { Outbound } from '../../platform/outbound/outbound';
import { Clock } from '../../platform/time/clock';
import { CheckRecorder } from './check-recorder';
import { failure, type Inspections, type Probe } from './checks/outcome';
import { probe } from './checks/probe';
import { MaintenanceCalendar } from './maintenance/calendar';
import { ReferenceWatch } from './reference-watch';
import { NO_INSPECTIONS } from './schedule';
import { StoredSettings } from './stored-settings';
import type { MonitoringLogRow, WebsiteRow } from './website.entity';

interface RunningCheck {
  cancel: AbortController;
  /** A check of the same site that began later has already ended. */
  overtaken: boolean;
}

const UNREADABLE = "Its stored secrets cannot be read with this server's key. Enter them again";

/** Not a verdict on the site: its time counts as unknown. */
function excused(found: Probe): Probe {
  const errorMessage = `Unknown, because the reference sites cannot be reached either. ${found.uptime.errorMessage}`;
  return { ...found, uptime: { ...found.uptime, status: 'warning', errorMessage } };
}

/** A plain address that redirects to HTTPS is known by its certificate. */
function needsRoots({ url, certificateFingerprint, options }: WebsiteRow): boolean {
  return !options.caCertificate && (/^https:/i.test(url) || certificateFingerprint !== null);
}

/** Runs checks side by side, and knows which are in flight. */
@Injectable()
export class Checker implements OnModuleDestroy {
  /** By site, in the order in which they began. */
  private readonly running = new Map<string, RunningCheck[]>();
  private readonly unfinished = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly outbound: Outbound,
    private readonly settings: StoredSettings,
    private readonly recorder: CheckRecorder,
    private readonly references: ReferenceWatch,
    private readonly calendar: MaintenanceCalendar,
    private readonly clock: Clock,
  ) {}

  /** Resolves with the stored logs, or with null when the check was called off. */
  async check(site: WebsiteRow, inspections: Inspections): Promise<MonitoringLogRow[] | null> {
    // Before anything is awaited, so that no check of the same turn has started its clock.
    if (needsRoots(site)) this.outbound.prepareForTls();
    const check = { cancel: new AbortController(), overtaken: false };
    const checks = this.running.get(site.id) ?? [];
    this.running.set(site.id, checks);
    checks.push(check);
    const done = this.run(site, inspections, check, checks);
    this.unfinished.add(done);
    try {
      return await done;
    } catch (error) {
      if (check.cancel.signal.aborted) return null;
      throw error;
    } finally {
      this.unfinished.delete(done);
      checks.splice(checks.indexOf(check), 1);
      if (checks.length === 0) this.running.delete(site.id);
    }
  }

  get busySites(): ReadonlyMap<string, unknown> {
    return this.running;
  }

  callOff(websiteId: string): void {
    for (const { cancel } of this.running.get(websiteId) ?? []) cancel.abort();
  }

  async onModuleDestroy(): Promise<void> {
    for (const websiteId of this.running.keys()) this.callOff(websiteId);
    this.stopping.abort();
    await Promise.allSettled(this.unfinished);
  }

  private async run(
    site: WebsiteRow,
    inspections: Inspections,
    check: RunningCheck,
    checks: RunningCheck[],
  ): Promise<MonitoringLogRow[] | null> {
    const startedAt = this.clock.now();
    // A maintenance page is not the site.
    const due = this.calendar.isOpen(site, startedAt) ? NO_INSPECTIONS : inspections;
    let found = await this.ask(site, due, check.cancel.signal);
    const askReference = (reference: WebsiteRow): Promise<Probe> =>
      this.ask(reference, NO_INSPECTIONS, this.stopping.signal);
    if (found.unreached && (await this.references.areOutOfReach(site, askReference)))
      found = excused(found);

    for (const earlier of checks.slice(0, checks.indexOf(check))) earlier.overtaken = true;
    return this.recorder.record({ site, startedAt, overtaken: check.overtaken, probe: found });
  }

  private async ask(
    row: WebsiteRow,
    inspections: Inspections,
    signal: AbortSignal,
  ): Promise<Probe> {
    // A heartbeat puts the next check off, so one that falls due has had none.
    if (row.type === 'push')
      return {
        uptime: failure(`No heartbeat came within ${formatDuration(row.checkInterval * SECOND)}`),
      };
    const site = this.settings.read(row);
    if (!site) return { uptime: failure(UNREADABLE) };
    const plan = {
      site,
      ...inspections,
      knownFingerprint: row.certificateFingerprint,
      now: this.clock.now(),
      signal,
    };
    return probe(plan, await this.outbound.passage(row.organisationId));
  }
}
