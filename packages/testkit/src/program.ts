import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ApiClient } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/node';

export const ADMIN_TOKEN = 'an-admin-token-for-tests-on-loopback-only';

/** The built program: `npm run build` makes it. */
export const PROGRAM = fileURLToPath(new URL('../../../bin/parapet.js', import.meta.url));

type Variables = Record<string, string | undefined>;

export interface CliOptions {
  env?: Variables;
  cwd?: string;
  input?: string | Uint8Array;
  /** Another copy of the program, such as an installed one. */
  program?: string;
}

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Whoever runs the tests may have a real server and a stored sign-in; neither must be touched. */
export function isolatedHome(): { home: string; variables: Variables } {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('PARAPET_'));
  const home = mkdtempSync(join(tmpdir(), 'parapet-home-'));
  const folders = { HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_STATE_HOME: home };
  return { home, variables: { ...Object.fromEntries(inherited), ...folders } };
}

/** Starts the built program, for a test that acts while it runs. */
export function launch(
  args: string[],
  { env, cwd, program = PROGRAM }: CliOptions,
): { child: ChildProcessWithoutNullStreams; result: Promise<CliResult> } {
  const { home, variables } = isolatedHome();
  const child = spawn(process.execPath, [program, ...args], { cwd, env: { ...variables, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const result = once(child, 'close').then(() => {
    rmSync(home, { recursive: true, force: true });
    return { status: child.exitCode, ...output };
  });
  return { child, result };
}

/** Runs the built program to its end, with no terminal. */
export function runCli(args: string[], options: CliOptions = {}): Promise<CliResult> {
  const { child, result } = launch(args, options);
  // A command that refuses its arguments ends without reading.
  child.stdin.on('error', () => {}).end(options.input);
  return result;
}

export interface ProgramOptions extends Omit<CliOptions, 'input'> {
  /** To come back with the data of a killed server. */
  dataDir?: string;
  port?: number;
  demo?: boolean;
}

export interface RunningProgram {
  url: string;
  port: number;
  pid: number;
  dataDir: string;
  setupLink: string | null;
  /** An administrator of every organisation. */
  client: ApiClient;
  /** Runs a command against this server, as that administrator. */
  cli(args: string[], options?: CliOptions): Promise<CliResult>;
  /** Ends it and keeps its data. */
  kill(signal?: NodeJS.Signals): Promise<CliResult>;
  /** Ends it and deletes its data. */
  stop(): Promise<void>;
}

/** Starts `parapet serve` in a process of its own, and resolves once it is ready. */
export async function startProgram(options: ProgramOptions = {}): Promise<RunningProgram> {
  const {
    port = 0,
    demo,
    program,
    dataDir = mkdtempSync(join(tmpdir(), 'parapet-data-')),
  } = options;
  const { child, result } = launch(
    ['serve', '--port', String(port), '--data', dataDir, ...(demo ? ['--demo'] : [])],
    { ...options, env: { PARAPET_ADMIN_TOKEN: ADMIN_TOKEN, ...options.env } },
  );
  const greeting = await Promise.race([
    once(child.stdout, 'data').then(([text]) => String(text)),
    result.then(({ stderr }) => `The server did not start: ${stderr}`),
  ]);
  const url = child.exitCode === null ? /http:\/\/localhost:\d+/.exec(greeting)?.[0] : undefined;
  if (!url || !child.pid) throw new Error(greeting);

  const kill = (signal: NodeJS.Signals = 'SIGKILL'): Promise<CliResult> => {
    child.kill(signal);
    return result;
  };
  return {
    url,
    port: Number(new URL(url).port),
    pid: child.pid,
    dataDir,
    setupLink: /\S+\/setup#[\w-]+/.exec(greeting)?.[0] ?? null,
    client: createClient({ server: url, token: ADMIN_TOKEN }),
    cli: (args, { env, ...rest } = {}) =>
      runCli(args, {
        program,
        ...rest,
        env: { PARAPET_SERVER: url, PARAPET_TOKEN: ADMIN_TOKEN, ...env },
      }),
    kill,
    async stop() {
      await kill('SIGTERM');
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
