import { Injectable } from '@nestjs/common';
import { DAY, type SourceKindId } from '@parapet/core';
import presets from '../../../../../../content/sources/intelligence.json';
import { Clock } from '../../../platform/time/clock';
import { Intake, NothingToLoad } from '../../indicators/intake/intake';
import type { Origin } from '../../indicators/intake/sinks';
import { SourceFailure } from '../source-failure';
import { SourceHealth } from '../source-health';
import { SourceKinds, type SourceKind, type SourceRun } from '../source-kinds';
import type { SourceRow } from '../source.entity';
import type { IntelRun } from './intel-run';
import { fetchMispFeed } from './misp-feed';
import { fetchTaxii } from './taxii';
import { fetchUrl } from './url-feed';

/** The kinds of source whose data goes to the intake of intelligence. */
@Injectable()
export class IntelKinds {
  constructor(
    private readonly intake: Intake,
    private readonly health: SourceHealth,
    private readonly clock: Clock,
    kinds: SourceKinds,
  ) {
    kinds.register(this.kind('url', fetchUrl), presets);
    kinds.register(this.kind('taxii', fetchTaxii));
    kinds.register(this.kind('misp', fetchMispFeed));
  }

  private kind<Cursor extends object>(
    id: SourceKindId,
    fetch: (run: IntelRun<Cursor>) => Promise<void>,
  ): SourceKind<Cursor> {
    return {
      id,
      fetch: async (run) => {
        const origin = await this.originOf(run.source);
        return fetch({
          ...run,
          expiresAt: origin.defaults?.expiresAt,
          load: this.loader(run, origin),
        });
      },
      forget: async (source, alongside) =>
        this.intake.forget(await this.originOf(source), alongside),
    };
  }

  private loader<Cursor extends object>(
    run: SourceRun<Cursor>,
    origin: Origin,
  ): IntelRun<Cursor>['load'] {
    return async (files, cursor, { replaces, empty }) => {
      try {
        const load = { files, signal: run.signal, progress() {} };
        await this.intake.load({ ...origin, replaces }, load, (write) => run.commit(cursor, write));
      } catch (error) {
        if (!(error instanceof NothingToLoad)) throw error;
        const { summary } = error;
        if (summary.skipped > 0 && empty !== 'passes') throw error;
        if (empty === 'fails')
          throw new SourceFailure('The reply lists nothing, so nothing was changed');
        await run.commit(cursor, () => Promise.resolve({ ...summary, records: 0 }));
      }
    };
  }

  private async originOf(source: SourceRow): Promise<Origin> {
    const { id, name, organisationId, confidence, tlp, tags, expiryDays } = source;
    // From the end of the day, or each fetch would rewrite every claim.
    const tonight = Math.ceil(this.clock.now().getTime() / DAY) * DAY;
    return {
      id: `source ${id}`,
      name,
      owner: organisationId,
      keeper: await this.health.keeperOf(source),
      alertsOnContext: source.alertOnContext,
      defaults: {
        confidence: confidence ?? undefined,
        tlp: tlp ?? undefined,
        tags,
        expiresAt: expiryDays ? new Date(tonight + expiryDays * DAY).toISOString() : undefined,
      },
    };
  }
}
