import { readFileSync } from 'node:fs';
import { messageOf } from '@parapet/core';
import { z } from 'zod';
import type { Config } from '../config/config';
import type { DoorSettings } from './door';
import { hostOf, nameResolver } from './names';
import { Trust } from './trust';

const variablesSchema = z.object({
  NODE_EXTRA_CA_CERTS: z.string().optional(),
  PARAPET_PROXY_URL: z
    .url({ protocol: /^http$/, error: 'must be an address such as http://proxy.example:3128' })
    .optional(),
  PARAPET_NO_PROXY: z.string().default(''),
});

const STORE_VARIABLES = ['PARAPET_DATABASE_URL', 'PARAPET_OPENSEARCH_URL', 'PARAPET_S3_URL'];
const USUAL_PORTS: Record<string, number> = { 'http:': 80, 'postgres:': 5432, 'postgresql:': 5432 };

function ownStores({ env }: Config): DoorSettings['ownStores'] {
  return (
    STORE_VARIABLES.map((name) => env[name] ?? '')
      .filter((text) => URL.canParse(text))
      .map((text) => new URL(text))
      .map((url) => ({
        host: hostOf(url),
        port: Number(url.port || (USUAL_PORTS[url.protocol] ?? 443)),
      }))
      // PostgreSQL on a Unix socket has no host, or a path in its place.
      .filter(({ host }) => host && !host.startsWith('%'))
  );
}

type Warn = (message: string) => void;

function readAuthorities(file: string | undefined, warn: Warn): string {
  try {
    return file ? readFileSync(file, 'utf8') : '';
  } catch (error) {
    // Other programs share this variable, and Node itself only warns.
    warn(`NODE_EXTRA_CA_CERTS is not trusted, because it cannot be read: ${messageOf(error)}`);
    return '';
  }
}

export function doorSettings(config: Config, warn: Warn): DoorSettings {
  const variables = config.read(variablesSchema);
  const exceptions = variables.PARAPET_NO_PROXY.toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  return {
    resolveName: nameResolver(),
    trust: new Trust(readAuthorities(variables.NODE_EXTRA_CA_CERTS, warn)),
    proxy: variables.PARAPET_PROXY_URL
      ? { url: new URL(variables.PARAPET_PROXY_URL), exceptions }
      : null,
    ownStores: ownStores(config),
  };
}
