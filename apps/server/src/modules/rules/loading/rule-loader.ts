import { Injectable } from '@nestjs/common';
import { pluralise, type RuleKind } from '@parapet/core';
import { DamagedFile, SIGMA_FORMAT, YARA_FORMAT } from '@parapet/engines';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../../platform/blobs/file-formats';
import { currentOrganisation } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { Workers } from '../../../platform/workers/workers';
import { CatchUp } from '../detection/catch-up';
import { inputOf, LogSources, type LogStateOf } from '../detection/log-sources';
import type { Book } from '../store/book';
import { Books } from '../store/books';
import { placed, putUp, rulesOn, shelfOf } from '../store/shelf';
import { Texts } from '../store/texts';
import { readRuleFile } from './read-rules.task';
import type { Draft } from './rule-text';

// The rest is for the stored events.
const READING_SHARE = 0.3;
const MAX_NAMED = 20;

function idleWarnings({ entries }: Book, drafts: readonly Draft[], logsOf: LogStateOf): string[] {
  const loaded = drafts.flatMap(({ summary }) => entries.get(summary.id) ?? []);
  const off = loaded.filter(({ enabled }) => !enabled).length;
  const stuck = loaded.filter(({ problem }) => problem);
  const unmapped = loaded.filter((entry) => inputOf(entry, logsOf).logs === 'unmapped').length;
  return [
    ...stuck
      .slice(0, MAX_NAMED)
      .map(({ summary, problem }) => `"${summary.title}" is loaded, but cannot run. ${problem}.`),
    ...(off > 0
      ? [`${pluralise(off, 'rule stays', 'rules stay')} off, as was chosen before.`]
      : []),
    ...(unmapped > 0
      ? [
          `${pluralise(unmapped, 'rule is', 'rules are')} for an unmapped log source, and will not run. See the rules with logs:unmapped.`,
        ]
      : []),
  ];
}

/** Imports a file or an archive of rules, together with the alerts that they open on stored events. */
@Injectable()
export class RuleLoader {
  constructor(
    private readonly workers: Workers,
    private readonly texts: Texts,
    private readonly books: Books,
    private readonly catchUp: CatchUp,
    private readonly logSources: LogSources,
    private readonly clock: Clock,
    formats: FileFormats,
  ) {
    const kinds = [
      ['sigma', SIGMA_FORMAT],
      ['yara', YARA_FORMAT],
    ] as const;
    for (const [kind, format] of kinds)
      formats.register({
        ...format,
        holds: 'rules',
        load: (file, commit) => this.load(kind, file, commit),
      });
  }

  private async load(kind: RuleKind, file: ImportedFile, commit: CommitImport): Promise<void> {
    const { path, name, scope, signal } = file;
    const { drafts, skipped, warnings } = await this.workers.run(
      readRuleFile,
      { path, name, kind },
      { signal },
    );
    if (drafts.length === 0)
      throw new DamagedFile(['No rule could be read.', ...warnings.slice(0, MAX_NAMED)].join(' '));
    await this.texts.store(drafts);
    file.progress(READING_SHARE);

    const organisationId = currentOrganisation(scope);
    const shelf = shelfOf('own', organisationId);
    const stamp = { updatedAt: this.clock.iso(), updatedBy: scope.actor.name };
    const logsOf = await this.logSources.of(scope);
    let idle: string[] = [];
    await this.catchUp.round(organisationId, {
      signal,
      progress: (share) => file.progress(READING_SHARE + (1 - READING_SHARE) * share),
      plan(current) {
        const book = current.with(placed(shelf, drafts, current.stored, stamp));
        idle = idleWarnings(book, drafts, logsOf);
        return book;
      },
      commit: (judgement) =>
        commit(async (tx) => {
          await putUp(tx, placed(shelf, drafts, await rulesOn(tx, shelf), stamp));
          await this.books.changed(tx, organisationId);
          const alerts = await judgement(tx);
          return {
            records: drafts.length,
            duplicates: 0,
            skipped,
            alerts,
            warnings: [...warnings, ...idle],
          };
        }),
    });
  }
}
