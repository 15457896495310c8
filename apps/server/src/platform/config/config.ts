import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import { DAY, HOUR } from '@parapet/core';
import { z } from 'zod';
import { StartupError } from './startup-error';
import { readTlsIdentity, type TlsIdentity } from './tls-identity';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ServeOptions {
  port?: number | string;
  host?: string;
  data?: string;
  demo?: boolean;
  env?: Environment;
  /** Where the built web console and worker are; by default, beside the program. */
  webDir?: string;
  workerFile?: string;
}

const DEFAULT_PORT = 7420;
const MIN_SECRET_LENGTH = 32;
const PORT_RANGE = 'must be a whole number from 0 to 65535';

const flagsSchema = z.object({
  '--port': z.coerce
    .number({ error: PORT_RANGE })
    .int(PORT_RANGE)
    .min(0, PORT_RANGE)
    .max(65_535, PORT_RANGE),
  '--host': z.string().min(1, 'must be an address or a name'),
});

const secretSchema = z
  .string()
  .min(MIN_SECRET_LENGTH, `must be at least ${MIN_SECRET_LENGTH} characters`);
const networkSchema = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
const commaSeparated = z.string().transform((text) => text.split(',').map((item) => item.trim()));
const NOT_AN_ADDRESS = 'must be addresses or networks, separated by commas';
const positive = z.coerce
  .number({ error: 'must be a number' })
  .positive('must be above 0')
  .max(10_000, 'is too large');

const variablesSchema = z.object({
  PARAPET_SECRET_KEY: secretSchema.optional(),
  PARAPET_TLS_CERT: z.string().optional(),
  PARAPET_TLS_KEY: z.string().optional(),
  PARAPET_ALLOWED_HOSTS: commaSeparated.default([]),
  PARAPET_TRUSTED_PROXIES: commaSeparated
    .refine((items) => items.every((item) => networkSchema.safeParse(item).success), NOT_AN_ADDRESS)
    .default([]),
  PARAPET_SESSION_IDLE_HOURS: positive.default(12),
  PARAPET_SESSION_DAYS: positive.default(7),
  PARAPET_DATA: z.string().optional(),
  PARAPET_ADMIN_TOKEN: secretSchema.optional(),
  PARAPET_DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  PARAPET_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address', abort: true })
    .refine((url) => new URL(url).pathname === '/', 'must have no path')
    .transform((url) => new URL(url).origin)
    .optional(),
  PARAPET_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], {
      error: 'must be debug, info, warn, error or silent',
    })
    .default('info'),
});

function settingsFrom<Schema extends z.ZodType>(schema: Schema, given: object): z.output<Schema> {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`);
  throw new StartupError([...new Set(faults)].join('\n'));
}

const besideProgram = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export class Config {
  readonly env: Environment;
  readonly host: string;
  /** The port that was asked for, and once the server listens, the one that it got. */
  port: number;
  readonly demo: boolean;
  readonly dataDir: string;
  readonly adminToken: string | undefined;
  readonly databaseUrl: string | undefined;
  readonly configuredPublicUrl: string | undefined;
  readonly secretKey: string | undefined;
  readonly tls: TlsIdentity | undefined;
  readonly allowedHosts: string[];
  readonly trustedProxies: string[];
  readonly sessionIdleLimit: number;
  readonly sessionLifetime: number;
  readonly logLevel: string;
  readonly webDir: string;
  readonly workerFile: string;

  constructor(options: ServeOptions) {
    // An empty variable, as compose files and CI leave them, is an unset one.
    this.env = Object.fromEntries(Object.entries(options.env ?? process.env).filter(([, v]) => v));
    const variables = this.read(variablesSchema);
    const flags = settingsFrom(flagsSchema, {
      '--port': options.port ?? DEFAULT_PORT,
      '--host': options.host ?? '127.0.0.1',
    });
    const usualFolder = variables.PARAPET_DATA ?? envPaths('parapet', { suffix: '' }).data;

    this.host = flags['--host'];
    this.port = flags['--port'];
    this.demo = options.demo ?? false;
    this.dataDir = resolve(options.data ?? (this.demo ? join(usualFolder, 'demo') : usualFolder));
    this.adminToken = variables.PARAPET_ADMIN_TOKEN;
    this.databaseUrl = this.demo ? undefined : variables.PARAPET_DATABASE_URL;
    this.configuredPublicUrl = variables.PARAPET_PUBLIC_URL;
    this.secretKey = variables.PARAPET_SECRET_KEY;
    this.tls = readTlsIdentity(variables.PARAPET_TLS_CERT, variables.PARAPET_TLS_KEY);
    this.allowedHosts = variables.PARAPET_ALLOWED_HOSTS.map((name) => name.toLowerCase());
    this.trustedProxies = variables.PARAPET_TRUSTED_PROXIES;
    this.sessionIdleLimit = variables.PARAPET_SESSION_IDLE_HOURS * HOUR;
    this.sessionLifetime = variables.PARAPET_SESSION_DAYS * DAY;
    this.logLevel = variables.PARAPET_LOG_LEVEL;
    this.webDir = options.webDir ?? besideProgram('web');
    this.workerFile = options.workerFile ?? besideProgram('worker.js');
  }

  /** Validates the variables that one part of the server owns; a bad one stops the start. */
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return settingsFrom(schema, this.env);
  }

  /** Where this machine reaches the server. Passkeys need the name `localhost`, not an address. */
  get localUrl(): string {
    const answersOnLocalhost = ['127.0.0.1', '::1', '0.0.0.0', '::'].includes(this.host);
    const name = this.host.includes(':') ? `[${this.host}]` : this.host;
    return `${this.tls ? 'https' : 'http'}://${answersOnLocalhost ? 'localhost' : name}:${this.port}`;
  }

  /** The address that goes into links. */
  get publicUrl(): string {
    return this.configuredPublicUrl ?? this.localUrl;
  }

  get isHttps(): boolean {
    return this.publicUrl.startsWith('https:');
  }
}
