import { Injectable, type OnModuleInit } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { In, Not } from 'typeorm';
import { inChunks } from '../../../platform/database/chunks';
import { Database } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { Routines } from '../../../platform/time/routines';
import { WebsiteRow } from '../website.entity';
import { MaintenanceWindowRow } from './maintenance.entity';
import { nextOpening, type Opening } from './openings';

type Site = Pick<WebsiteRow, 'id' | 'organisationId' | 'tags'>;

interface Planned {
  window: MaintenanceWindowRow;
  websiteIds: Set<string>;
}

function covers({ window, websiteIds }: Planned, site: Site): boolean {
  if (window.organisationId !== site.organisationId) return false;
  // In any case, as a search for the tag would find them.
  const isTagged = (tag: string): boolean =>
    site.tags.some((own) => own.toLowerCase() === tag.toLowerCase());
  return window.everyWebsite || websiteIds.has(site.id) || window.tags.some(isTagged);
}

/** The enabled maintenance windows, in memory, because every check asks about them. */
@Injectable()
export class MaintenanceCalendar implements OnModuleInit {
  private planned: Planned[] = [];
  /** Null at the start, since a window may have closed while the server was off. */
  private lastOpen: string | null = null;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    routines: Routines,
  ) {
    routines.every('maintenance windows', SECOND, () => this.refresh());
  }

  onModuleInit(): Promise<void> {
    return this.refresh();
  }

  /** The first moment from `from` to `to` at which the site is in maintenance, or null. */
  firstBetween(site: Site, from: number, to: number): number | null {
    let first: number | null = null;
    for (const planned of this.planned) {
      const start = covers(planned, site) ? nextOpening(planned.window, from)?.from : undefined;
      if (start !== undefined && start <= (first ?? to)) first = Math.max(start, from);
    }
    return first;
  }

  isOpen(site: Site, now: Date): boolean {
    return this.openUntil(site, now) !== null;
  }

  /** When the last of the site's open windows closes, or null if none is open. */
  openUntil(site: Site, now: Date): number | null {
    const open = this.nextOpenings([site], now.getTime()).filter(
      ({ from }) => from <= now.getTime(),
    );
    return open.length > 0 ? Math.max(...open.map(({ to }) => to)) : null;
  }

  /** The current or next opening of each window that covers any of the sites, soonest first. */
  nextOpenings<S extends Site>(sites: readonly S[], now: number): (Opening & { sites: S[] })[] {
    return this.planned
      .flatMap((planned) => {
        const covered = sites.filter((site) => covers(planned, site));
        const opening = covered.length > 0 && nextOpening(planned.window, now);
        return opening ? { ...opening, sites: covered } : [];
      })
      .toSorted((a, b) => a.from - b.from);
  }

  async refresh(): Promise<void> {
    const windows = await this.database
      .read(SYSTEM_SCOPE)
      .of(MaintenanceWindowRow)
      .find({ enabled: true }, { order: { id: 'ASC' } });
    this.planned = windows.map((window) => ({ window, websiteIds: new Set(window.websiteIds) }));
    const now = this.clock.now().getTime();
    const open = JSON.stringify(
      windows.filter((window) => (nextOpening(window, now)?.from ?? Infinity) <= now),
    );
    if (open === this.lastOpen) return;
    await this.checkAffectedSites();
    this.lastOpen = open;
  }

  /** So that a site enters and leaves maintenance on time, whatever its interval. */
  private checkAffectedSites(): Promise<void> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const now = this.clock.now();
      const table = tx.of(WebsiteRow);
      const sites = await table
        .query({ monitoringEnabled: true, type: Not('push') })
        .select(['row.id', 'row.organisationId', 'row.tags', 'row.state'])
        .getMany();
      const affected = sites.filter(
        (site) => this.isOpen(site, now) !== (site.state === 'maintenance'),
      );
      for (const chunk of inChunks(affected))
        await table.update(
          { id: In(chunk.map(({ id }) => id)) },
          { nextCheckAt: now.toISOString() },
        );
      this.live.changed(tx, ['maintenanceWindows'], { organisationId: null });
    });
  }
}
