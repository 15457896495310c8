import { Injectable } from '@nestjs/common';
import { formatDuration, HOUR, messageOf, SECOND, type SourceLoad } from '@parapet/core';
import { DamagedFile } from '@parapet/engines';
import { Log } from '../../platform/config/log';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { OutboundFailure } from '../../platform/outbound/failure';
import { Clock } from '../../platform/time/clock';
import { Fetchers } from './fetchers';
import { SourceFailure } from './source-failure';
import { SourceHealth } from './source-health';
import { SourceKeys, withoutKey } from './source-keys';
import { SourceKinds, type SourceRun } from './source-kinds';
import { SourceRow } from './source.entity';

const LONGEST_RUN = HOUR;
const MAX_WARNINGS = 10;
const MAX_ERROR_LENGTH = 500;

export type Revision = Pick<SourceRow, 'id' | 'revision'>;

/** Runs one fetch of a source, and records how it ended. */
@Injectable()
export class SourceRunner {
  constructor(
    private readonly database: Database,
    private readonly kinds: SourceKinds,
    private readonly keys: SourceKeys,
    private readonly fetchers: Fetchers,
    private readonly health: SourceHealth,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  async run(revision: Revision, cancelled: AbortSignal): Promise<void> {
    const source = await this.database.read(SYSTEM_SCOPE).of(SourceRow).findOne(revision);
    if (!source?.fetching) return;
    const overdue = AbortSignal.timeout(LONGEST_RUN);
    let [key, failure]: [string | null, SourceFailure | null] = [null, null];
    try {
      key = this.keys.open(source);
      await this.fetch(source, key, AbortSignal.any([cancelled, overdue]));
    } catch (error) {
      cancelled.throwIfAborted();
      failure = overdue.aborted
        ? new SourceFailure(`The fetch was stopped after ${formatDuration(LONGEST_RUN)}`)
        : this.explain(error, source, key);
    }
    await this.database.write(SYSTEM_SCOPE, (tx) => this.end(tx, revision, failure));
  }

  async end(tx: Transaction, revision: Revision, failure: SourceFailure | null): Promise<void> {
    const source = await tx.of(SourceRow).findOne(revision);
    if (!source) return;
    if (failure) await this.health.failed(tx, source, failure.message, failure.answer?.waitMs);
    else await this.health.succeeded(tx, source);
  }

  private async fetch(source: SourceRow, key: string | null, signal: AbortSignal): Promise<void> {
    const { url, username, cursor, timeoutSeconds } = source;
    const preset = this.kinds.presetOf(source);
    const access = {
      url,
      username,
      key,
      keyHeader: preset?.keyHeader,
      timeoutMs: timeoutSeconds * SECOND,
    };
    const commit = this.committer(source, key);
    await this.fetchers.lend(await this.health.keeperOf(source), access, signal, (fetcher) =>
      this.kinds.kindOf(source).fetch({ source, preset, cursor, fetcher, signal, commit }),
    );
  }

  private committer({ id, revision }: SourceRow, key: string | null): SourceRun['commit'] {
    let total: SourceLoad | undefined;
    return async (cursor, write) => {
      total = await this.database.write(SYSTEM_SCOPE, async (tx) => {
        const source = await tx.of(SourceRow).findOne({ id, revision });
        if (!source) throw new SourceFailure('The source was changed during the fetch');
        const loaded = await write?.(tx);
        const warnings = (loaded?.warnings ?? []).map((warning) => withoutKey(warning, key));
        const lastLoad = loaded && {
          at: this.clock.iso(),
          records: loaded.records + (total?.records ?? 0),
          skipped: loaded.skipped + (total?.skipped ?? 0),
          warnings: [...new Set([...warnings, ...(total?.warnings ?? [])])].slice(0, MAX_WARNINGS),
        };
        await this.health.save(tx, source, { cursor, ...(lastLoad && { lastLoad }) });
        return lastLoad ?? total;
      });
    };
  }

  private explain(error: unknown, { id }: SourceRow, key: string | null): SourceFailure {
    if (error instanceof SourceFailure) return error;
    if (error instanceof OutboundFailure) return new SourceFailure(error.message);
    const cause = withoutKey(messageOf(error), key)
      .replace(/^The file\b/, 'The reply')
      .slice(0, MAX_ERROR_LENGTH)
      .replace(/[\p{Cc}\p{Cs}]/gu, ' ')
      .replace(/\.$/, '');
    if (error instanceof DamagedFile) return new SourceFailure(cause);
    this.log.error({ source: id, cause }, 'A fetch failed unexpectedly');
    return new SourceFailure(`Parapet could not load it: ${cause}`);
  }
}
