import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectLive, type ApiClient, type LiveStatus } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/node';
import { api, type Organisation, type Push, type Role } from '@parapet/core';
import { startServer, type RunningServer } from '@parapet/server';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { createPostgresDatabase, type DatabaseKind } from './postgres';
import { ADMIN_TOKEN } from './program';
import { TestClock } from './test-clock';
import { TEST_WORKER_FILE, TEST_WORKER_FOLDER } from './worker-file';

export interface TestServerOptions {
  database?: DatabaseKind;
  demo?: boolean;
  env?: Record<string, string | undefined>;
}

/** The real server, in this process, on a loopback port and a folder of its own. */
export class TestServer {
  readonly clock = new TestClock();
  dataDir = '';
  url = '';
  databaseUrl: string | undefined;
  private current: RunningServer | null = null;
  private organisationsMade = 0;

  constructor(private readonly options: TestServerOptions) {}

  get running(): RunningServer {
    if (!this.current) throw new Error('The test server is not running');
    return this.current;
  }

  /** An administrator of every organisation, in the operator's. */
  get client(): ApiClient {
    return createClient({ server: this.url, token: ADMIN_TOKEN });
  }

  /** One of the server's own services. */
  get<Service>(type: abstract new (...args: never[]) => Service): Service {
    return this.running.app.get(type);
  }

  /** After `stop`, it comes back on the same port with the same data. */
  async start(): Promise<void> {
    const { database, demo, env } = this.options;
    this.dataDir ||= mkdtempSync(join(tmpdir(), 'parapet-server-'));
    if (database === 'PostgreSQL') this.databaseUrl ??= await createPostgresDatabase();
    this.current = await startServer(
      {
        port: this.url ? new URL(this.url).port : 0,
        data: this.dataDir,
        demo,
        workerFile: join(TEST_WORKER_FOLDER, TEST_WORKER_FILE),
        env: {
          PARAPET_ADMIN_TOKEN: ADMIN_TOKEN,
          PARAPET_DATABASE_URL: this.databaseUrl,
          PARAPET_LOG_LEVEL: 'error',
          ...env,
        },
      },
      this.clock,
    );
    this.url = this.current.url;
  }

  async stop(): Promise<void> {
    await this.current?.stop();
    this.current = null;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.stop();
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  /** A client of its own for one test, which may check loopback sites, and a token for it alone. */
  async newOrganisation(
    role: Role = 'admin',
  ): Promise<{ organisation: Organisation; client: ApiClient }> {
    const name = `Client ${++this.organisationsMade}`;
    const { id } = await this.client.call(api.organisations.create, { body: { name } });
    const organisation = await this.client.call(api.organisations.update, {
      params: { id },
      body: { privateRanges: ['127.0.0.0/8', '::1/128'] },
    });
    const inIt = this.client.with({ organisation: id });
    const { token } = await inIt.call(api.tokens.create, { body: { role } });
    return { organisation, client: this.client.with({ token }) };
  }
}

/** One server for the enclosing file or `describe`. */
export function useServer(options: TestServerOptions = {}): TestServer {
  const server = new TestServer(options);
  beforeAll(() => server.start());
  afterAll(() => server.dispose());
  return server;
}

/** A server for the current test alone. */
export async function ownServer(options: TestServerOptions = {}): Promise<TestServer> {
  const server = new TestServer(options);
  onTestFinished(() => server.dispose());
  await server.start();
  return server;
}

export interface Heard {
  pushes: Push[];
  status: LiveStatus;
}

/** Connects to /ws and gathers what is pushed until the current test ends. */
export function listen(client: ApiClient): Promise<Heard> {
  const heard: Heard = { pushes: [], status: 'connecting' };
  return new Promise((resolve) => {
    const onStatus = (status: LiveStatus): void => {
      heard.status = status;
      resolve(heard);
    };
    const onPush = (push: Push): void => void heard.pushes.push(push);
    onTestFinished(connectLive(client, { onPush, onStatus }, { firstAttemptMs: 0 }));
  });
}
