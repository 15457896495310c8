import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { api, MAX_TAGS, pluralise, type BulkAction } from '@parapet/core';
import { In } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { inChunks } from '../../platform/database/chunks';
import { Database, type Transaction } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { WebsiteEditor } from './website-editor';
import { WebsiteRow } from './website.entity';

const SITES_AT_ONCE = 100;

@Injectable()
export class BulkActions {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly editor: WebsiteEditor,
  ) {}

  run(scope: Scope, request: BulkAction): Promise<{ matched: number; changed: number }> {
    return this.database.write(scope, async (tx) => {
      const table = tx.of(WebsiteRow);
      const ids = request.q
        ? await table.idsMatching(api.websites.list, request.q)
        : [...new Set(request.ids)];
      const changed = new Map<string, string[]>();
      for (const chunk of inChunks(ids, SITES_AT_ONCE)) {
        const sites = await table.find({ id: In(chunk) });
        const absent = chunk.find((id) => !sites.some((site) => site.id === id));
        if (absent) throw Refusal.notFound(`website with the id ${absent}`);
        for (const site of sites) {
          if (!(await this.apply(tx, site, request))) continue;
          const names = changed.get(site.organisationId) ?? [];
          names.push(site.name);
          changed.set(site.organisationId, names);
        }
        // Reads go on meanwhile.
        await nextTurn();
      }
      for (const [organisationId, names] of changed) {
        const target = { id: null, name: pluralise(names.length, 'website'), organisationId };
        await this.audit.record(tx, `website.bulk-${request.action}`, target, {
          tags: request.tags,
          websites: names,
        });
      }
      return { matched: ids.length, changed: [...changed.values()].flat().length };
    });
  }

  /** Says whether it changed anything. */
  private async apply(
    tx: Transaction,
    site: WebsiteRow,
    { action, tags }: BulkAction,
  ): Promise<boolean> {
    if (action === 'delete') return this.editor.remove(tx, site).then(() => true);
    if (action === 'check') {
      if (!site.monitoringEnabled || site.type === 'push') return false;
      await tx.of(WebsiteRow).updateRow(site, {
        nextCheckAt: this.clock.iso(),
        certificateCheckedAt: null,
        securityCheckedAt: null,
      });
      return true;
    }
    const changes = {
      pause: { monitoringEnabled: false },
      resume: { monitoringEnabled: true },
      tag: { tags: [...new Set([...site.tags, ...tags])] },
      untag: { tags: site.tags.filter((tag) => !tags.includes(tag)) },
    }[action];
    if (changes.tags && changes.tags.length > MAX_TAGS)
      throw Refusal.invalid({ tags: [`${site.name} would have more than ${MAX_TAGS} tags`] });
    return (await this.editor.store(tx, site, changes)).changed;
  }
}
