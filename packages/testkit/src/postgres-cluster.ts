import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './free-port';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function findPrograms(): string | undefined {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return [
    ...(process.env.PATH ?? '').split(delimiter),
    ...debian.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ].find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')));
}

// PostgreSQL refuses to run as root.
function owner(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']).toString());
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway PostgreSQL on loopback; null when it is not installed. */
export async function startPostgres(): Promise<{ url: string; stop(): void } | null> {
  const programs = findPrograms();
  if (!programs) return null;
  const folder = mkdtempSync(join(tmpdir(), 'parapet-postgres-'));
  const user = owner();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]): void => {
    execFileSync(join(programs, program), ['-D', folder, ...args], { ...user, cwd: folder });
  };
  const port = await freePort();
  run('initdb', '-U', 'parapet', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  run('pg_ctl', '-l', 'log', '-o', `-F -h 127.0.0.1 -p ${port} -k ${folder}`, '-w', 'start');
  return {
    url: `postgres://parapet@127.0.0.1:${port}/postgres`,
    stop() {
      run('pg_ctl', '-m', 'immediate', 'stop');
      rmSync(folder, { recursive: true });
    },
  };
}
