import { Injectable } from '@nestjs/common';
import { HIDDEN, WEBSITE_DEFAULTS, type SiteFileItem, type WebsiteChanges } from '@parapet/core';
import type { SiteEntry, SiteFile } from '@parapet/engines';
import type { Transaction } from '../../../platform/database/database';
import { Refusal } from '../../../platform/http/refusal';
import { hideSecrets } from '../secrets';
import { shownSettings, StoredSettings } from '../stored-settings';
import { WebsiteEditor, type Edit } from '../website-editor';
import type { WebsiteRow } from '../website.entity';
import { pairSites } from './pairing';
import { attempt, changesOf, differingFields, removal, type Outcome } from './report';
import { allSites, inTurns, nameAndTarget, SiteIndex } from './site-index';

export interface MergeOptions {
  /** The file is the whole truth about what it lists, as it is for `apply`. */
  exact: boolean;
  prune?: boolean;
  dryRun: boolean;
}

/** A token that came in the file is not sent back. */
const newAddress = ({ pushUrl }: Edit, { pushToken }: WebsiteChanges): Partial<Outcome> =>
  pushUrl && !pushToken ? { pushUrl } : {};

/** An import leaves the tags, and the name, that were given in Parapet. */
function importedChanges(
  entry: SiteEntry,
  settings: WebsiteChanges,
  site: WebsiteRow,
): WebsiteChanges {
  const tags = [...new Set([...site.tags, ...(settings.tags ?? [])])];
  return { ...settings, tags, url: site.url, ...(entry.unnamed && { name: site.name }) };
}

/** Brings a file's websites into an organisation. */
@Injectable()
export class SiteMerger {
  constructor(
    private readonly editor: WebsiteEditor,
    private readonly settings: StoredSettings,
  ) {}

  async merge(
    tx: Transaction,
    file: SiteFile,
    options: MergeOptions,
  ): Promise<{ items: SiteFileItem[]; index: SiteIndex }> {
    const stored = await allSites(tx);
    const pairs = pairSites(file.sites, stored, options.exact);
    const kept = new Map(
      (options.prune ? [...pairs.values()] : stored).map((site) => [site.id, site]),
    );
    const items: SiteFileItem[] = [];
    // First, so that a renamed push monitor can keep its token.
    for await (const site of inTurns(stored.filter(({ id }) => !kept.has(id)))) {
      await this.editor.remove(tx, site);
      items.push(removal('website', site));
    }
    const seen = new Set<string>();
    for await (const entry of inTurns(file.sites)) {
      const item = await attempt('website', entry, async (settings) => {
        const [before, text] = [pairs.get(entry), nameAndTarget(settings)];
        if (!before && file.format === 'list' && seen.has(text))
          throw Refusal.conflict('It is in the file twice');
        seen.add(text);
        if (before && entry.unfinished)
          return {
            action: 'unchanged',
            notes: ['It came unfinished, so what was done to it since is left alone'],
          };
        const edit = before
          ? await this.editor.change(
              tx,
              before,
              options.exact ? settings : importedChanges(entry, settings, before),
            )
          : await this.editor.add(tx, { ...WEBSITE_DEFAULTS, name: entry.name, ...settings });
        kept.set(edit.site.id, edit.site);
        const outcome: Outcome = before
          ? this.outcomeOf(before, edit, settings, options.dryRun)
          : { action: 'added' };
        return { ...outcome, ...newAddress(edit, settings) };
      });
      items.push(item);
    }
    return { items, index: new SiteIndex([...kept.values()]) };
  }

  /**
   * A dry run takes every secret that is `given` for a new one. It leaves no trace, so an honest
   * answer would let an analyst guess at the stored ones.
   */
  private outcomeOf(
    before: WebsiteRow,
    { site }: Edit,
    given: WebsiteChanges,
    dryRun: boolean,
  ): Outcome {
    const [was, is] = [shownSettings(before), shownSettings(site)];
    const secrets = dryRun
      ? differingFields(hideSecrets(given), given)
      : differingFields(this.settings.read(before) ?? was, this.settings.read(site) ?? is);
    const changes = changesOf([...new Set([...differingFields(was, is), ...secrets])], was, is);
    if (before.pushTokenHash && site.pushTokenHash && before.pushTokenHash !== site.pushTokenHash)
      changes.push({ field: 'pushToken', from: HIDDEN, to: HIDDEN });
    return { action: changes.length > 0 ? 'updated' : 'unchanged', changes };
  }
}
