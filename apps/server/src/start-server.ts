import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { INestApplicationContext } from '@nestjs/common';
import { createApplication } from './application';
import { SetupService } from './modules/accounts/setup.service';
import { PARTS } from './parts';
import { backUpBeforeMigrating } from './platform/backup/before-migrating';
import { Config, type ServeOptions } from './platform/config/config';
import { claimDataFolder, markAsThisVersion } from './platform/config/data-folder';
import { createLog } from './platform/config/log';
import { ensurePortIsFree, listenFailure } from './platform/config/port';
import { openConnections } from './platform/database/connections';
import { Database } from './platform/database/database';
import { JobRunner } from './platform/jobs/job-runner';
import { Clock } from './platform/time/clock';
import { Routines } from './platform/time/routines';

export interface RunningServer {
  /** Where this machine reaches it. */
  url: string;
  dataDir: string;
  /** Creates the first administrator; null once there is one. */
  setupLink: string | null;
  /** The backup that was made because this start upgraded the database. */
  upgradeBackup: string | null;
  app: INestApplicationContext;
  stop(): Promise<void>;
}

/** Resolves once the server is ready. Throws a `StartupError` for what an operator can put right. */
export async function startServer(
  options: ServeOptions,
  clock = new Clock(),
): Promise<RunningServer> {
  const config = new Config(options);
  const log = createLog(config);
  const toUndo: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const undo of toUndo.splice(0).reverse()) await undo();
  };

  try {
    await ensurePortIsFree(config);
    toUndo.push(claimDataFolder(config));
    let upgradeBackup: string | null = null;
    const connections = await openConnections(config, PARTS, async (schema) => {
      upgradeBackup = await backUpBeforeMigrating(config, schema, clock.now());
      if (upgradeBackup)
        log.info({ file: upgradeBackup }, 'Backed up before upgrading the database');
      markAsThisVersion(config);
    });
    const database = new Database(connections, clock, log);
    toUndo.push(() => database.close());
    const app = await createApplication({ config, clock, log, database });
    // After a failed start, closing throws that failure again.
    toUndo.push(() => app.close().catch((err: unknown) => log.debug({ err }, 'Closing failed')));
    await app.init();
    await app.listen(config.port, config.host).catch((error: unknown) => {
      throw listenFailure(config, error);
    });
    config.port = (app.getHttpServer().address() as AddressInfo).port;

    app.get(Routines).start();
    toUndo.push(
      () => app.get(JobRunner).stop(),
      () => app.get(Routines).stop(),
    );
    const setupLink = await app.get(SetupService).link();
    return { url: config.localUrl, dataDir: config.dataDir, setupLink, upgradeBackup, app, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
