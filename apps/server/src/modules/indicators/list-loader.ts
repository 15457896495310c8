import { Injectable, type OnModuleInit } from '@nestjs/common';
import { indicatorListReader, type IndicatorMatcher } from '@parapet/engines';
import { In, MoreThan } from 'typeorm';
import { Database } from '../../platform/database/database';
import { currentOrganisation, SYSTEM_SCOPE } from '../../platform/database/scope';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../platform/blobs/file-formats';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { Workers } from '../../platform/workers/workers';
import { Claims } from './claims';
import { ClaimRow, IndicatorListRow } from './indicator.entity';
import { Matchers } from './matchers';
import { Matching } from './matching';
import { readList, type ListChunk } from './read-list.task';

const CLAIMS_A_DELETE = 500;
const SHARE_OF_WORK_IN_WRITING = 0.9;

/** A list whose claims are being written, under a version that nobody reads yet. */
interface Draft extends Omit<IndicatorListRow, 'id'> {
  firstSeen: string;
  matcher: IndicatorMatcher;
  values: number;
  example: string | null;
}

@Injectable()
export class ListLoader implements OnModuleInit {
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly matchers: Matchers,
    private readonly matching: Matching,
    private readonly workers: Workers,
    private readonly formats: FileFormats,
    private readonly retention: Retention,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.formats.register({
      id: indicatorListReader.id,
      title: indicatorListReader.title,
      holds: 'indicators',
      recognise: (sample) => indicatorListReader.recognise(sample),
      load: (file, commit) => this.load(currentOrganisation(file.scope), file, commit),
    });
    this.retention.register('unfinished indicator lists', () =>
      this.inTurn(() => this.discardDrafts()),
    );
  }

  /** With no owner, the list is shared by the whole install. */
  load(owner: string | null, file: ImportedFile, commit: CommitImport): Promise<void> {
    return this.inTurn(async () => {
      await this.discardDrafts();
      const draft: Draft = {
        organisationId: owner,
        version: (await this.claims.version()) + 1,
        name: file.name,
        added: 0,
        wallets: 0,
        firstSeen: this.clock.iso(),
        matcher: await this.matchers.of(owner),
        values: 0,
        example: null,
      };
      try {
        await this.publish(draft, file, commit);
      } catch (error) {
        if (draft.added > 0) this.matchers.forget(owner);
        throw error;
      }
    });
  }

  /** Lists take turns, so that one version number says exactly which claims are visible. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  private async publish(draft: Draft, file: ImportedFile, commit: CommitImport): Promise<void> {
    const { name, path, signal } = file;
    const onUpdate = async (chunk: ListChunk): Promise<void> => {
      await this.write(draft, chunk);
      file.progress((draft.values / chunk.total) * SHARE_OF_WORK_IN_WRITING);
    };
    const summary = await this.workers.run(readList, { name, path }, { signal, onUpdate });
    const { organisationId, version, added, wallets, values, example } = draft;
    const raiseAlerts = await this.matching.backwards(organisationId, version, signal);

    await commit(async (callerTx) => {
      const tx = callerTx.within(SYSTEM_SCOPE);
      await tx.of(IndicatorListRow).insert({ organisationId, version, name, added, wallets });
      const alerts = await raiseAlerts(tx);
      if (example !== null) {
        const data = { ioc: example, count: added, source: name };
        this.live.publish(tx, { type: 'threat_intelligence_updated', data }, { organisationId });
      }
      this.live.changed(tx, ['indicators', 'addresses'], { organisationId });
      return { ...summary, records: values, duplicates: values - added, alerts };
    });
  }

  private async write(draft: Draft, { entries }: ListChunk): Promise<void> {
    const { organisationId, version, name: source, firstSeen, matcher } = draft;
    const claims = entries.map(({ type, value: ioc, note, topics }) => {
      const isFirst = matcher.versionOf(ioc) === undefined;
      if (isFirst) {
        matcher.add(ioc, version);
        draft.added += 1;
        draft.example ??= ioc;
      }
      if (type === 'wallet') draft.wallets += 1;
      return { organisationId, version, isFirst, type, ioc, source, note, topics, firstSeen };
    });
    draft.values += claims.length;
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(ClaimRow).insertAll(claims, { skipDuplicates: true }),
    );
  }

  /** Removes what a list that failed, was cancelled or was cut off by a crash left behind. */
  private async discardDrafts(): Promise<void> {
    const unpublished = { version: MoreThan(await this.claims.version()) };
    const table = this.database.read(SYSTEM_SCOPE).of(ClaimRow);
    for (;;) {
      const claims = await table.find(unpublished, { limit: CLAIMS_A_DELETE });
      if (claims.length === 0) return;
      const id = In(claims.map((claim) => claim.id));
      await this.database.write(SYSTEM_SCOPE, (tx) => tx.of(ClaimRow).delete({ id }));
    }
  }
}
