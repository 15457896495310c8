import envPaths from 'env-paths';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { CommandError } from './exit';

const signInsSchema = z.object({
  /** The server of the latest sign-in. */
  current: z.string().optional(),
  servers: z.record(
    z.string(),
    z.object({ token: z.string(), organisation: z.string().optional() }),
  ),
});
type SignIns = z.infer<typeof signInsSchema>;

function credentialsFile(): string {
  // env-paths reads this variable on Linux alone.
  const base = process.env.XDG_CONFIG_HOME;
  const folder = base ? join(base, 'parapet') : envPaths('parapet', { suffix: '' }).config;
  return join(folder, 'credentials.json');
}

export function readSignIns(): SignIns {
  const file = credentialsFile();
  if (!existsSync(file)) return { servers: {} };
  const text = readFileSync(file, 'utf8');
  try {
    return signInsSchema.parse(JSON.parse(text.trim()));
  } catch {
    throw new CommandError(`${file} is damaged. Delete it, then run \`parapet login\`.`);
  }
}

function writeSignIns(signIns: SignIns): void {
  const file = credentialsFile();
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(signIns, null, 2)}\n`, { mode: 0o600 });
  renameSync(draft, file);
}

export function rememberSignIn(server: string, signIn: SignIns['servers'][string]): void {
  writeSignIns({ current: server, servers: { ...readSignIns().servers, [server]: signIn } });
}

export function forgetSignIn(server: string): void {
  const signIns = readSignIns();
  delete signIns.servers[server];
  writeSignIns(signIns);
}
