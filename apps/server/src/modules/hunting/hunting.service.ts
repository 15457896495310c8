import { Injectable } from '@nestjs/common';
import { formatDuration, type Page, SECOND, type SecurityEvent } from '@parapet/core';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Config } from '../../platform/config/config';
import { mapPage } from '../../platform/database/paging';
import type { Scope } from '../../platform/database/scope';
import { EventLedger } from '../../platform/event-store/event-ledger';
import { EventStore } from '../../platform/event-store/event-store';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { type HuntRequest, readHunt } from './hunt-request';

// A search holds one of the four threads that Node also needs for files and passwords.
const HUNTS_AT_ONCE = 2;

const SECONDS_RANGE = 'must be a number of seconds, above 0 and at most 3600';
const settingsSchema = z.object({
  PARAPET_HUNT_SECONDS: z.coerce
    .number({ error: SECONDS_RANGE })
    .positive(SECONDS_RANGE)
    .max(3600, SECONDS_RANGE)
    .default(25),
});

/** An event's id is its stream and its position, and a stream belongs to one organisation. */
function withOwners(
  page: Page<SecurityEvent>,
  batches: { stream: string; organisationId: string }[],
): Page<SecurityEvent> {
  const owners = new Map(batches.map(({ stream, organisationId }) => [stream, organisationId]));
  return mapPage(page, (event) => ({
    ...event,
    organisationId: owners.get(event['event.id'].replace(/-\d+$/, '')),
  }));
}

@Injectable()
export class HuntingService {
  private readonly inTurn = pLimit(HUNTS_AT_ONCE);
  private readonly timeLimit: number;

  constructor(
    private readonly ledger: EventLedger,
    private readonly events: EventStore,
    private readonly clock: Clock,
    config: Config,
  ) {
    this.timeLimit = Math.ceil(config.read(settingsSchema).PARAPET_HUNT_SECONDS * SECOND);
  }

  async hunt(
    scope: Scope,
    request: HuntRequest,
    abandoned: AbortSignal,
  ): Promise<Page<SecurityEvent>> {
    const search = readHunt(request, this.clock.now());
    const timeout = AbortSignal.timeout(this.timeLimit);
    const signal = AbortSignal.any([timeout, abandoned]);
    try {
      const batches = await this.ledger.batches(scope);
      const ids = batches.map(({ id }) => id);
      const page = await this.inTurn(() => this.events.search(ids, { ...search, signal }));
      return scope.organisationId === null ? withOwners(page, batches) : page;
    } catch (error) {
      if (!signal.aborted || error !== signal.reason) throw error;
      if (!timeout.aborted) throw new Refusal(499, 'hunt_abandoned', 'The caller has gone');
      const advice = 'Narrow it to a shorter period, or name a field';
      const message = `The hunt was stopped after ${formatDuration(this.timeLimit)}. ${advice}`;
      throw new Refusal(503, 'hunt_timed_out', message);
    }
  }
}
