import { Injectable } from '@nestjs/common';
import type { SiteFileItem } from '@parapet/core';
import type { SiteFile, WindowSettings } from '@parapet/engines';
import type { Transaction } from '../../../platform/database/database';
import { Refusal } from '../../../platform/http/refusal';
import { MaintenanceService, type StoredWindow } from '../maintenance/maintenance.service';
import { attempt, changesOf, differingFields, removal, type Outcome } from './report';
import { inTurns, type SiteIndex } from './site-index';
import type { MergeOptions } from './site-merger';

/** Brings a file's maintenance windows into an organisation. They are known by their names. */
@Injectable()
export class WindowMerger {
  constructor(private readonly maintenance: MaintenanceService) {}

  async merge(
    tx: Transaction,
    { windows }: SiteFile,
    index: SiteIndex,
    options: MergeOptions,
  ): Promise<SiteFileItem[]> {
    const free = new Set(await this.maintenance.all(tx));
    const pairs = new Map<object, StoredWindow>();
    // Among several of one name, those that are as the file says are paired first.
    for (const mustBeAlike of [true, false])
      for (const { settings } of windows) {
        if (!settings || pairs.has(settings)) continue;
        const found = [...free].find(
          (row) =>
            row.name === settings.name &&
            (!mustBeAlike || changes(row, settings, index).length === 0),
        );
        if (found && free.delete(found)) pairs.set(settings, found);
      }
    const items: SiteFileItem[] = [];
    for (const row of options.prune ? free : []) {
      await this.maintenance.delete(tx, row.id);
      items.push(removal('maintenance window', row));
    }
    for await (const entry of inTurns(windows))
      items.push(
        await attempt('maintenance window', entry, (settings) =>
          this.store(tx, settings, pairs.get(settings), index, options),
        ),
      );
    return items;
  }

  private async store(
    tx: Transaction,
    wanted: WindowSettings,
    before: StoredWindow | undefined,
    index: SiteIndex,
    { exact }: MergeOptions,
  ): Promise<Outcome> {
    const { websites, ...schedule } = wanted;
    const absent = websites.find((reference) => index.idsOf(reference).length === 0);
    if (absent !== undefined && exact)
      throw Refusal.notFound(
        `website named "${typeof absent === 'string' ? absent : absent.name}"`,
      );
    const settings = { ...schedule, websiteIds: index.idsOfAll(websites) };
    if (absent !== undefined && settings.websiteIds.length === 0)
      throw Refusal.conflict('None of its websites was imported');
    if (!before) return this.maintenance.add(tx, settings).then(() => ({ action: 'added' }));
    const found = changes(before, wanted, index);
    if (found.length === 0) return { action: 'unchanged' };
    await this.maintenance.replace(tx, before.id, settings);
    return { action: 'updated', changes: found };
  }
}

function changes(
  row: StoredWindow,
  wanted: WindowSettings,
  index: SiteIndex,
): SiteFileItem['changes'] {
  const [was, is] = [
    index.written(row),
    { ...wanted, websites: index.references(index.idsOfAll(wanted.websites)) },
  ];
  return changesOf(differingFields(was, is), was, is);
}
