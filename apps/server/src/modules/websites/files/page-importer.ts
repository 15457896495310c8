import { Injectable } from '@nestjs/common';
import type { SiteFileItem } from '@parapet/core';
import type { SiteFile } from '@parapet/engines';
import type { Transaction } from '../../../platform/database/database';
import { Refusal } from '../../../platform/http/refusal';
import { StatusPagesService } from '../../status-pages/status-pages.service';
import { attempt } from './report';
import { inTurns, type SiteIndex } from './site-index';

/** Adds a file's status pages, unpublished. One of the same name is left as it is. */
@Injectable()
export class PageImporter {
  constructor(private readonly pages: StatusPagesService) {}

  async add(tx: Transaction, file: SiteFile, index: SiteIndex): Promise<SiteFileItem[]> {
    const items: SiteFileItem[] = [];
    for await (const entry of inTurns(file.statusPages ?? [])) {
      const item = await attempt('status page', entry, async (page) => {
        if (await this.pages.has(tx, page.name)) return { action: 'unchanged', notes: [] };
        const groups = page.groups
          .map(({ name, websites }) => ({ name, websiteIds: index.idsOfAll(websites), tags: [] }))
          .filter(({ websiteIds }) => websiteIds.length > 0);
        if (groups.length === 0) throw Refusal.conflict('None of its websites was imported');
        await this.pages.add(tx, { ...page, groups, published: false });
        return { action: 'added' };
      });
      items.push(item);
    }
    return items;
  }
}
