import { Injectable } from '@nestjs/common';
import { MAX_SITES_ON_PAGE } from '@parapet/core';
import { SYSTEM_SCOPE, type Scope } from '../../../platform/database/scope';
import { StatusPagesService } from '../../status-pages/status-pages.service';
import { WebsitesService } from '../../websites/websites.service';
import type { DemoPart } from '../demo-part';

const NAME = 'larkspur';
const FOR_STAFF = /Staff|Reports/;

/** A published page of the demo's websites, which must be opened first. */
@Injectable()
export class DemoStatusPage implements DemoPart {
  constructor(
    private readonly pages: StatusPagesService,
    private readonly websites: WebsitesService,
  ) {}

  async open(scope: Scope): Promise<void> {
    if ((await this.pages.list(SYSTEM_SCOPE, { limit: 1 })).total > 0) return;
    const { items } = await this.websites.list(
      { ...scope, clearance: 'unclassified' },
      { limit: MAX_SITES_ON_PAGE },
    );
    const idsOf = (forStaff: boolean): string[] =>
      items.filter(({ name }) => FOR_STAFF.test(name) === forStaff).map(({ id }) => id);
    await this.pages.create(scope, {
      name: NAME,
      title: 'Larkspur status',
      description: 'How the shop, and the systems behind it, are doing.',
      published: true,
      groups: [
        { name: 'For customers', websiteIds: idsOf(false), tags: [] },
        { name: 'For staff', websiteIds: idsOf(true), tags: [] },
      ],
    });
  }
}
