import envPaths from 'env-paths';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { CommandError } from './exit';

const namedServerSchema = z.object({
  name: z.string(),
  url: z.string(),
  organisation: z.string().optional(),
  /** The path of a private authority's certificate. */
  ca: z.string().optional(),
});
export type NamedServer = z.infer<typeof namedServerSchema>;

const signInsSchema = z.object({
  /** The name that `server use` chose, or else the address of the latest sign-in. */
  current: z.string().optional(),
  named: z.array(namedServerSchema).default([]),
  /** By address, so that a name which is pointed elsewhere takes no token along. */
  servers: z.record(
    z.string(),
    z.object({ token: z.string(), organisation: z.string().optional() }),
  ),
});
export type SignIns = z.infer<typeof signInsSchema>;

function credentialsFile(): string {
  // env-paths reads this variable on Linux alone.
  const base = process.env.XDG_CONFIG_HOME;
  const folder = base ? join(base, 'parapet') : envPaths('parapet', { suffix: '' }).config;
  return join(folder, 'credentials.json');
}

export function readSignIns(): SignIns {
  const file = credentialsFile();
  if (!existsSync(file)) return { named: [], servers: {} };
  const text = readFileSync(file, 'utf8');
  try {
    return signInsSchema.parse(JSON.parse(text.trim()));
  } catch {
    throw new CommandError(`${file} is damaged. Delete it, then run \`parapet login\`.`);
  }
}

export function writeSignIns(signIns: SignIns): void {
  const file = credentialsFile();
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(signIns, null, 2)}\n`, { mode: 0o600 });
  renameSync(draft, file);
}

export function rememberSignIn(server: string, signIn: SignIns['servers'][string]): void {
  const { current, named, servers } = readSignIns();
  const wasChosen = named.some(({ name }) => name === current);
  writeSignIns({
    current: wasChosen ? current : server,
    named,
    servers: { ...servers, [server]: signIn },
  });
}

export function forgetSignIn(server: string): void {
  const signIns = readSignIns();
  delete signIns.servers[server];
  writeSignIns(signIns);
}
