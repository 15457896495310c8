import { Injectable, type OnModuleInit } from '@nestjs/common';
import presets from '../../../../../../content/sources/rules.json';
import { Database, type Transaction } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { Workers } from '../../../platform/workers/workers';
import { under, type Version } from '../../sources/fetcher';
import { SourceFailure } from '../../sources/source-failure';
import { SourceKinds, type SourceKind, type SourceRun } from '../../sources/source-kinds';
import { DETECTION_RULE_LICENCE } from '../licences';
import { Books } from '../store/books';
import { restock, type Shelf } from '../store/shelf';
import { Texts } from '../store/texts';
import { readRuleFile } from './read-rules.task';

const WHOLE_ADDRESS = /\.(?:zip|tar|gz|tgz|ya?ml)$/i;

type Source = SourceRun['source'];

function shelfFor({ id: sourceId, name: source, organisationId }: Source): Shelf {
  return { organisationId, origin: 'source', sourceId, source, licence: DETECTION_RULE_LICENCE };
}

/** Follows SigmaHQ's releases. Each holds every rule, so one that is missing has been withdrawn. */
@Injectable()
export class SigmaSource implements SourceKind<Version>, OnModuleInit {
  readonly id = 'sigma';

  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
    private readonly texts: Texts,
    private readonly books: Books,
    private readonly clock: Clock,
    private readonly kinds: SourceKinds,
  ) {}

  onModuleInit(): void {
    this.kinds.register(this, presets);
  }

  async fetch(run: SourceRun<Version>): Promise<void> {
    const { source, preset, cursor, fetcher, signal } = run;
    const isWhole = WHOLE_ADDRESS.test(new URL(source.url).pathname);
    const url = isWhole ? source.url : under(source.url, preset?.paths?.[0] ?? '');
    const file = await fetcher.changedFile(url, cursor ?? undefined);
    if (!file) return;
    const input = { path: file.path, name: 'The reply', kind: 'sigma' } as const;
    const { drafts, skipped, warnings, damage } = await this.workers.run(readRuleFile, input, {
      signal,
    });
    if (damage) throw new SourceFailure(`The reply is damaged, so nothing was changed. ${damage}`);
    if (drafts.length === 0)
      throw new SourceFailure('The reply holds no rule, so nothing was changed');
    await this.texts.store(drafts);
    await run.commit(file.version, async (tx) => {
      if (await restock(tx, shelfFor(source), drafts, this.clock.iso()))
        await this.books.changed(tx, source.organisationId);
      return { records: drafts.length, skipped, warnings };
    });
  }

  forget(source: Source, alongside: (tx: Transaction) => Promise<void>): Promise<void> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      await restock(tx, shelfFor(source), [], this.clock.iso());
      await this.books.changed(tx, source.organisationId);
      await alongside(tx);
    });
  }
}
