import { Injectable } from '@nestjs/common';
import type { Heartbeat } from '@parapet/core';
import { hashSecret } from '../../platform/access/secrets';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { CheckRecorder } from './check-recorder';
import { failure, judgeAnswer, outcome, type Outcome } from './checks/outcome';
import { shownSettings } from './stored-settings';
import { WebsiteRow } from './website.entity';

const LONGEST_JOB_MS = 2 ** 31 - 1;

function judgeHeartbeat(site: WebsiteRow, { status, msg, ping }: Heartbeat): Outcome {
  if (status === 'down') return failure(`The job reported a failure${msg && `: ${msg}`}`);
  const took = Number.parseFloat(ping ?? '');
  return took >= 0 && took <= LONGEST_JOB_MS
    ? judgeAnswer(shownSettings(site), { askedAt: 0, answeredAt: took })
    : outcome('uptime', 'ok', {});
}

@Injectable()
export class HeartbeatsService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly recorder: CheckRecorder,
  ) {}

  /** A paused monitor takes it and records nothing, so that pausing does not fail the job. */
  async receive(token: string, heartbeat: Heartbeat): Promise<{ ok: true }> {
    const site = await this.database
      .read(SYSTEM_SCOPE)
      .of(WebsiteRow)
      .findOne({ pushTokenHash: hashSecret(token) });
    if (!site) throw Refusal.notFound('push monitor with that token');
    if (site.monitoringEnabled) {
      const probe = { uptime: judgeHeartbeat(site, heartbeat) };
      await this.recorder.record({
        site,
        probe,
        startedAt: this.clock.now(),
        reported: true,
        overtaken: false,
      });
    }
    return { ok: true };
  }
}
