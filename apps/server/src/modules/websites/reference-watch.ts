import { Injectable } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { In } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import type { Probe } from './checks/outcome';
import { MaintenanceCalendar } from './maintenance/calendar';
import { WebsiteRow } from './website.entity';

const ANSWER_HOLDS_FOR = 2 * SECOND;

interface Question {
  unreached: Promise<boolean>;
  answeredAt?: number;
}

/** Tells a site's outage from Parapet's own, by asking the sites that are marked as references. */
@Injectable()
export class ReferenceWatch {
  private readonly asked = new Map<string, Question>();

  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly calendar: MaintenanceCalendar,
    private readonly clock: Clock,
  ) {}

  /** Whether all the references of the site's organisation, or all the operator's, are out of reach. */
  async areOutOfReach(
    site: WebsiteRow,
    ask: (reference: WebsiteRow) => Promise<Probe>,
  ): Promise<boolean> {
    if (site.reference) return false;
    const owners = [site.organisationId, (await this.organisations.operator()).id];
    const marked = await this.database
      .read(SYSTEM_SCOPE)
      .of(WebsiteRow)
      .find({ reference: true, monitoringEnabled: true, organisationId: In(owners) });
    // One in maintenance may be silent on purpose, and would excuse every outage without an alert.
    const references = marked.filter((one) => !this.calendar.isOpen(one, this.clock.now()));
    const unreached = await Promise.all(
      references.map((reference) => this.isUnreached(reference, ask)),
    );
    return owners.some((owner) => {
      const ofOwner = unreached.filter((_, index) => references[index]?.organisationId === owner);
      return ofOwner.length > 0 && ofOwner.every(Boolean);
    });
  }

  /** One question serves all the sites that fail together. */
  private isUnreached(
    reference: WebsiteRow,
    ask: (reference: WebsiteRow) => Promise<Probe>,
  ): Promise<boolean> {
    const now = (): number => this.clock.now().getTime();
    const known = this.asked.get(reference.id);
    if (known && Math.abs(now() - (known.answeredAt ?? now())) < ANSWER_HOLDS_FOR)
      return known.unreached;
    const entry: Question = {
      unreached: ask(reference)
        .then(({ unreached }) => unreached === true)
        .finally(() => (entry.answeredAt = now())),
    };
    this.asked.set(reference.id, entry);
    return entry.unreached;
  }
}
