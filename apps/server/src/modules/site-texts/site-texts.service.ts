import { Injectable } from '@nestjs/common';
import { NO_SITE_TEXTS, type LegalPage, type VersionedSiteTexts } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { Audit } from '../../platform/audit/audit';
import { Database } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { legalTemplate } from './legal-templates';
import { SiteTextRow } from './site-text.entity';

const SITE_TEXTS = 'site-texts';

function toSiteTexts(row: SiteTextRow | null): VersionedSiteTexts {
  const stored = JSON.parse(row?.content ?? '{}') as Partial<VersionedSiteTexts>;
  return { ...NO_SITE_TEXTS, ...stored, version: row?.version ?? 0 };
}

function toLegalPage(id: string, row: SiteTextRow | null): LegalPage {
  const { text, revisedAt } = legalTemplate(id);
  const { content = null, updatedAt = '', version = 0 } = row ?? {};
  if (content !== null) return { text: content, template: false, updatedAt, version };
  // A reset changes the page, and so does a release that revises the template.
  return {
    text,
    template: true,
    updatedAt: updatedAt > revisedAt ? updatedAt : revisedAt,
    version,
  };
}

@Injectable()
export class SiteTextsService {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
  ) {}

  async texts(): Promise<VersionedSiteTexts> {
    return toSiteTexts(await this.find(SITE_TEXTS));
  }

  async saveTexts(scope: Scope, edited: VersionedSiteTexts): Promise<VersionedSiteTexts> {
    const { version, ...texts } = edited;
    return toSiteTexts(await this.save(scope, SITE_TEXTS, version, JSON.stringify(texts)));
  }

  async legalPage(id: string): Promise<LegalPage> {
    return toLegalPage(id, await this.find(id));
  }

  /** With no text, or the template's own, the page is the template again. */
  async saveLegalPage(
    scope: Scope,
    id: string,
    { version, text = null }: { version: number; text?: string | null },
  ): Promise<LegalPage> {
    const content = text === legalTemplate(id).text ? null : text;
    return toLegalPage(id, await this.save(scope, id, version, content));
  }

  private find(id: string): Promise<SiteTextRow | null> {
    return this.database.read(SYSTEM_SCOPE).of(SiteTextRow).findOne({ id });
  }

  private async save(
    scope: Scope,
    id: string,
    editedVersion: number,
    content: string | null,
  ): Promise<SiteTextRow | null> {
    const { id: organisationId } = await this.organisations.operator();
    return this.database.write(organisationScope(organisationId, scope), async (tx) => {
      const table = tx.of(SiteTextRow);
      const current = await table.findOne({ id });
      if (editedVersion !== (current?.version ?? 0)) {
        const who = current?.updatedBy ?? 'Someone';
        throw Refusal.conflict(`${who} changed this while you were editing. Nothing was saved.`);
      }
      // "Last Updated" moves only when the words do.
      if (content === (current?.content ?? null)) return current;

      await table.delete({ id });
      const version = editedVersion + 1;
      const saved = await table.insert({
        id,
        content,
        version,
        updatedAt: this.clock.iso(),
        updatedBy: scope.actor.name,
      });
      const action = content === null ? 'site_text.reset' : 'site_text.update';
      await this.audit.record(tx, action, { id, name: id, organisationId }, { version });
      this.live.changed(tx, ['siteTexts', 'legalPages'], { organisationId: null });
      return saved;
    });
  }
}
