import { Injectable } from '@nestjs/common';
import { MINUTE } from '@parapet/core';
import { MoreThan, Not } from 'typeorm';
import type { Transaction } from '../../platform/database/database';
import type { Transition } from './history/history-writer';
import { WebsiteRow } from './website.entity';

const WAVE = { within: MINUTE, leastSites: 3, leastShare: 0.01 };
const REST_AFTER_A_WAVE = 10 * MINUTE;

/**
 * When several of an organisation's sites start to fail together, the others are checked at once.
 * A shared cause is then found whole, and told in one digest rather than over a check interval.
 */
@Injectable()
export class FailureWaves {
  private readonly seen = new Map<string, { failures: number[]; restsUntil: number }>();

  async follow(tx: Transaction, transitions: readonly Transition[], now: Date): Promise<void> {
    const at = now.getTime();
    const failing = transitions.filter(
      ({ before, after }) => before.state === 'up' && after.status === 'error',
    );
    for (const organisationId of new Set(failing.map(({ after }) => after.organisationId))) {
      const known = this.seen.get(organisationId) ?? { failures: [], restsUntil: 0 };
      if (at < known.restsUntil) continue;
      const failures = [
        ...known.failures.filter((time) => at - time < WAVE.within),
        ...failing.filter(({ after }) => after.organisationId === organisationId).map(() => at),
      ];
      const sites = tx.of(WebsiteRow);
      const isWave =
        failures.length >= WAVE.leastSites &&
        failures.length >= WAVE.leastShare * (await sites.count({ organisationId }));
      this.seen.set(
        organisationId,
        isWave ? { failures: [], restsUntil: at + REST_AFTER_A_WAVE } : { ...known, failures },
      );
      if (!isWave) continue;
      const nextCheckAt = now.toISOString();
      await sites.update(
        { organisationId, state: 'up', type: Not('push'), nextCheckAt: MoreThan(nextCheckAt) },
        { nextCheckAt },
      );
    }
  }
}
