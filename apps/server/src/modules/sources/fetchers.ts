import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config/config';
import { stagingFolder } from '../../platform/event-store/event-writer';
import { Outbound } from '../../platform/outbound/outbound';
import { Clock } from '../../platform/time/clock';
import { Fetcher, type Access } from './fetcher';

@Injectable()
export class Fetchers {
  constructor(
    private readonly outbound: Outbound,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  /** Its files go when `work` ends; after a crash, with the staging folder at the next start. */
  async lend<T>(
    organisationId: string,
    access: Access,
    signal: AbortSignal,
    work: (fetcher: Fetcher) => Promise<T>,
  ): Promise<T> {
    const passage = await this.outbound.passage(organisationId);
    const staging = stagingFolder(this.config);
    await mkdir(staging, { recursive: true });
    const folder = await mkdtemp(join(staging, 'source-'));
    try {
      return await work(new Fetcher(passage, access, folder, this.clock, signal));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
