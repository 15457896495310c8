import { Module, type DynamicModule, type LoggerService } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { WsAdapter } from '@nestjs/platform-ws';
import { PARTS } from './parts';
import { Config } from './platform/config/config';
import { InstallKey } from './platform/config/install-key';
import { Log } from './platform/config/log';
import { Database } from './platform/database/database';
import { createHttpAdapter } from './platform/http/http-adapter';
import { serveWebConsole } from './platform/http/web-console';
import { Clock } from './platform/time/clock';

/** What exists before any module does. */
export interface Foundations {
  config: Config;
  clock: Clock;
  log: Log;
  database: Database;
}

@Module({})
class ApplicationModule {}

function applicationModule({ config, clock, log, database }: Foundations): DynamicModule {
  const providers = [
    { provide: Config, useValue: config },
    { provide: InstallKey, useValue: InstallKey.ensure(config) },
    { provide: Clock, useValue: clock },
    { provide: Log, useValue: log },
    { provide: Database, useValue: database },
  ];
  return {
    module: ApplicationModule,
    global: true,
    imports: PARTS.map((part) => part.module),
    providers,
    exports: providers,
  };
}

function nestLogger(log: Log): LoggerService {
  return {
    log: () => {},
    warn: (message: unknown) => log.warn({}, String(message)),
    // A failed start is thrown as well, and told in plain words by whoever catches it.
    error: (err: unknown, ...context: unknown[]) => {
      if (context.at(-1) !== 'ExceptionHandler') log.error({ err }, 'The framework failed');
    },
  };
}

export async function createApplication(foundations: Foundations): Promise<NestFastifyApplication> {
  const { config, log } = foundations;
  const adapter = createHttpAdapter(config, log);
  const app = await NestFactory.create<NestFastifyApplication>(
    applicationModule(foundations),
    adapter,
    { logger: nestLogger(log), bodyParser: false, abortOnError: false },
  );
  app.useWebSocketAdapter(new WsAdapter(app));
  await serveWebConsole(adapter.getInstance(), config.webDir);
  return app;
}
