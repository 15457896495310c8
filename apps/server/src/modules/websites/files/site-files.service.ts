import { Injectable } from '@nestjs/common';
import {
  pluralise,
  SITE_FILE_TITLES,
  type api,
  type ParsedQuery,
  type ResponseOf,
  type SiteFileItem,
  type SiteFileReport,
} from '@parapet/core';
import { siteFileOf, siteText, windowText, type SiteFile } from '@parapet/engines';
import type { Caller } from '../../../platform/access/caller';
import { Audit } from '../../../platform/audit/audit';
import { Database } from '../../../platform/database/database';
import { currentOrganisation, type Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { MaintenanceCalendar } from '../maintenance/calendar';
import { MaintenanceService } from '../maintenance/maintenance.service';
import { shownSettings } from '../stored-settings';
import { ChannelImporter } from './channel-importer';
import { PageImporter } from './page-importer';
import { reportOf } from './report';
import { allSites, inTurns, SiteIndex } from './site-index';
import { SiteMerger, type MergeOptions } from './site-merger';
import { WindowMerger } from './window-merger';

const MAX_PROBLEMS_SHOWN = 50;

type Options = MergeOptions & { maxRemovals?: number };

/** A dry run does all the work and takes it back, so that it cannot differ from the real one. */
class DryRun extends Error {
  constructor(readonly items: SiteFileItem[]) {
    super();
  }
}

function refuseProblems(problems: string[]): void {
  if (problems.length === 0) return;
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN);
  throw Refusal.invalid({ file: more > 0 ? [...shown, pluralise(more, 'more problem')] : shown });
}

@Injectable()
export class SiteFilesService {
  constructor(
    private readonly database: Database,
    private readonly audit: Audit,
    private readonly sites: SiteMerger,
    private readonly windows: WindowMerger,
    private readonly pages: PageImporter,
    private readonly channels: ChannelImporter,
    private readonly maintenance: MaintenanceService,
    private readonly calendar: MaintenanceCalendar,
  ) {}

  async import(
    editor: { caller: Caller; scope: Scope },
    file: SiteFile,
    dryRun: boolean,
  ): Promise<SiteFileReport> {
    const items = await this.merge(editor.scope, file, { exact: false, dryRun });
    return reportOf(file, [...items, ...(await this.channels.add(editor, file, dryRun))], dryRun);
  }

  async apply(
    scope: Scope,
    file: SiteFile,
    options: ParsedQuery<typeof api.siteFiles.apply>,
  ): Promise<SiteFileReport> {
    refuseProblems([...file.sites, ...file.windows].flatMap(({ notes }) => notes));
    if (options.prune && file.sites.length === 0)
      refuseProblems([
        'It lists no website, so pruning would delete them all. To do that, use the bulk action',
      ]);
    return reportOf(
      file,
      await this.merge(scope, file, { ...options, exact: true }),
      options.dryRun,
    );
  }

  async export(scope: Scope): Promise<ResponseOf<typeof api.siteFiles.export>> {
    if (!scope.organisationId)
      throw new Refusal(400, 'organisation_needed', 'Choose one organisation to export');
    const records = this.database.read(scope);
    const sites = await allSites(records);
    const windows = await this.maintenance.all(records);
    const index = new SiteIndex(sites);
    const siteTexts: string[] = [];
    for await (const site of inTurns(sites)) siteTexts.push(siteText(shownSettings(site)));
    // A window whose websites were all deleted covers nothing, and could not be applied.
    const windowTexts = windows
      .map((window) => index.written(window))
      .filter(
        ({ everyWebsite, websites, tags }) => everyWebsite || websites.length + tags.length > 0,
      )
      .map(windowText);
    const counts = { websites: siteTexts.length, maintenanceWindows: windowTexts.length };
    await this.audit.recordExport(scope, 'Websites as YAML', counts);
    return { yaml: siteFileOf(siteTexts, windowTexts), ...counts };
  }

  private async merge(scope: Scope, file: SiteFile, options: Options): Promise<SiteFileItem[]> {
    const target = {
      id: null,
      name: SITE_FILE_TITLES[file.format],
      organisationId: currentOrganisation(scope),
    };
    try {
      const merged = await this.database.write(scope, async (tx) => {
        const { items: sites, index } = await this.sites.merge(tx, file, options);
        const items = [
          ...sites,
          ...(await this.windows.merge(tx, file, index, options)),
          ...(await this.pages.add(tx, file, index)),
        ];
        const having = (wanted: string, among = items): SiteFileItem[] =>
          among.filter(({ action }) => action === wanted);
        if (options.exact) refuseProblems(having('skipped').flatMap(({ notes }) => notes));
        if (having('removed').length > (options.maxRemovals ?? Infinity))
          throw Refusal.conflict('More would be deleted than was confirmed, so nothing changed');
        if (options.dryRun) throw new DryRun(items);
        await this.audit.record(tx, options.exact ? 'website.apply' : 'website.import', target, {
          added: having('added', sites).map(({ name }) => name),
          updated: having('updated', sites).map(
            ({ name, changes }) => `${name} (${changes.map(({ field }) => field).join(', ')})`,
          ),
          removed: having('removed', sites).map(({ name }) => name),
        });
        return items;
      });
      await this.calendar.refresh();
      return merged;
    } catch (error) {
      if (error instanceof DryRun) return error.items;
      throw error;
    }
  }
}
