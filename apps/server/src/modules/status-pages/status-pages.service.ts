import { Injectable } from '@nestjs/common';
import {
  api,
  fillPath,
  MAX_SITES_ON_PAGE,
  type NewStatusPage,
  type Page,
  type PageQuery,
  type SiteBadges,
  type StatusPage,
  type StatusPageChanges,
  type StatusPageDraft,
  type StatusPagePreview,
  type StatusPageSettings,
} from '@parapet/core';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { Database, type Transaction } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import { currentOrganisation, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { SiteStates } from '../websites/site-states';
import { WebsitesService } from '../websites/websites.service';
import { badgeKinds } from './badges';
import { listSites, readCandidates, serviceKey } from './listing';
import { PublishedPages } from './published-pages';
import { StatusPageRow } from './status-page.entity';

const NOUN = 'status page';
const MAX_PAGES = 50;
const BLANK = { description: '', notice: '', published: false, showGrades: false };

function settingsOf(given: NewStatusPage): StatusPageSettings {
  return { ...BLANK, title: given.name, groups: [], publicNames: {}, ...given };
}

async function ensureFree(tx: Transaction, name: string): Promise<void> {
  if (!(await tx.within(SYSTEM_SCOPE).of(StatusPageRow).count({ name }))) return;
  const message = `The name ${name} is taken`;
  throw Refusal.conflict(message, { name: [message] });
}

@Injectable()
export class StatusPagesService {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly websites: WebsitesService,
    private readonly sites: SiteStates,
    private readonly published: PublishedPages,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<StatusPage>> {
    const table = this.database.read(scope).of(StatusPageRow);
    return mapPage(await table.page(api.statusPages.list, query), (row) => this.describe(row));
  }

  async create(scope: Scope, given: NewStatusPage): Promise<StatusPage> {
    await this.ensureShowable(currentOrganisation(scope), settingsOf(given), []);
    return this.database.write(scope, (tx) => this.add(tx, given));
  }

  /** For a caller that has taken the website ids from the same transaction. */
  async add(tx: Transaction, given: NewStatusPage): Promise<StatusPage> {
    const table = tx.of(StatusPageRow);
    if ((await table.count({ organisationId: currentOrganisation(tx.scope) })) >= MAX_PAGES)
      throw Refusal.conflict(`An organisation may have at most ${MAX_PAGES} status pages`);
    await ensureFree(tx, given.name);
    const page = await table.insert({ ...settingsOf(given), createdAt: this.clock.iso() });
    return this.recordChange(tx, 'status-page.create', page, given);
  }

  async has(tx: Transaction, name: string): Promise<boolean> {
    return (await tx.of(StatusPageRow).count({ name })) > 0;
  }

  async update(scope: Scope, id: string, changes: StatusPageChanges): Promise<StatusPage> {
    if (changes.groups) {
      const page = await this.database.read(scope).of(StatusPageRow).get(id, NOUN);
      const known = page.groups.flatMap(({ websiteIds }) => websiteIds);
      await this.ensureShowable(page.organisationId, { ...page, ...changes }, known);
    }
    return this.database.write(scope, async (tx) => {
      const before = await tx.of(StatusPageRow).get(id, NOUN);
      if (changes.name && changes.name !== before.name) await ensureFree(tx, changes.name);
      await tx.of(StatusPageRow).updateRow(before, changes);
      tx.afterCommit(() => this.published.forget(before.name));
      return this.recordChange(tx, 'status-page.update', { ...before, ...changes }, changes);
    });
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const page = await tx.of(StatusPageRow).get(id, NOUN);
      await tx.of(StatusPageRow).delete({ id });
      await this.recordChange(tx, 'status-page.delete', page, {});
    });
  }

  async preview(scope: Scope, draft: StatusPageDraft): Promise<StatusPagePreview> {
    const organisationId = draft.id
      ? (await this.database.read(scope).of(StatusPageRow).get(draft.id, NOUN)).organisationId
      : currentOrganisation(scope);
    return listSites(draft, await readCandidates(this.sites, organisationId, draft.groups));
  }

  async badges(scope: Scope, websiteId: string): Promise<SiteBadges[]> {
    const { organisationId } = await this.websites.get(scope, websiteId);
    const table = this.database.read(scope).of(StatusPageRow);
    const pages = await table.find({ organisationId, published: true }, { order: { name: 'ASC' } });
    const groups = pages.flatMap((page) => page.groups);
    const candidates = await readCandidates(this.sites, organisationId, groups);
    return pages
      .filter((page) => listSites(page, candidates).sites.some(({ id }) => id === websiteId))
      .map((page) => ({
        ...this.describe(page),
        badges: badgeKinds(page).map((kind) => {
          const key = serviceKey(page.id, websiteId);
          const params: Record<string, string> = { name: page.name, key, file: `${kind}.svg` };
          const path = fillPath(api.publicStatus.badge, (name) => params[name] ?? '');
          return { kind, url: this.config.publicUrl + path };
        }),
      }));
  }

  /** A `known` id may be of a site that was since deleted or classified: that is only left out. */
  private async ensureShowable(
    organisationId: string,
    draft: StatusPageDraft,
    known: readonly string[],
  ): Promise<void> {
    const candidates = await readCandidates(this.sites, organisationId, draft.groups);
    const allowed = new Set([...known, ...candidates.map(({ id }) => id)]);
    const stranger = draft.groups
      .flatMap((group) => group.websiteIds)
      .find((id) => !allowed.has(id));
    if (stranger !== undefined)
      throw Refusal.invalid({
        groups: [`The organisation has no unclassified website with the id ${stranger}`],
      });
    const { omitted } = listSites(draft, candidates);
    if (omitted > 0)
      throw Refusal.invalid({
        groups: [`A status page shows at most ${MAX_SITES_ON_PAGE} websites: ${omitted} too many`],
      });
  }

  private async recordChange(
    tx: Transaction,
    action: string,
    page: StatusPageRow,
    details: StatusPageChanges,
  ): Promise<StatusPage> {
    await this.audit.record(tx, action, page, details);
    this.live.changed(tx, ['statusPages'], page);
    tx.afterCommit(() => this.published.forget(page.name));
    return this.describe(page);
  }

  private describe(page: StatusPageRow): StatusPage {
    return { ...page, url: `${this.config.publicUrl}/status/${page.name}` };
  }
}
