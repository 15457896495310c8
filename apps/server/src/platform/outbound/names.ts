import { lookup, Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SECOND } from '@parapet/core';
import { codeOf, OutboundFailure } from './failure';

/** Gives a name's addresses, at least one, in the order in which to try them. */
export type ResolveName = (name: string) => Promise<string[]>;

const HOSTS_FILE = process.env.SystemRoot
  ? join(process.env.SystemRoot, 'System32/drivers/etc/hosts')
  : '/etc/hosts';
const SETTINGS_KEPT_FOR = 15 * SECOND;
const NO_SUCH_NAME = ['ENOTFOUND', 'ENODATA'];

/** The host of a URL as a socket wants it: an IPv6 address loses its brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

function dnsFailure(name: string, code: string): OutboundFailure {
  const message = NO_SUCH_NAME.includes(code)
    ? `DNS has no address for ${name}`
    : `The DNS servers gave no answer for ${name} (${code})`;
  return new OutboundFailure('dns', message);
}

async function askSystem(name: string): Promise<string[]> {
  try {
    return (await lookup(name, { all: true })).map(({ address }) => address);
  } catch (error) {
    throw dnsFailure(name, codeOf(error));
  }
}

async function readHostsFile(): Promise<Set<string>> {
  const hosts = await readFile(HOSTS_FILE, 'latin1').catch(() => '');
  return new Set(hosts.toLowerCase().replace(/#.*/g, '').split(/\s+/));
}

/**
 * The system's resolver runs two lookups at a time, so two dead domains would hold up every other
 * name. DNS is asked directly, and the system only for what DNS does not know.
 */
export function nameResolver(
  newClient = (): Resolver => new Resolver({ timeout: 2 * SECOND, tries: 2 }),
  system: ResolveName = askSystem,
): ResolveName {
  let settings: { dns: Resolver; hosts: Promise<Set<string>>; readAt: number } | undefined;
  return async (name) => {
    if (/(^|\.)localhost\.?$/.test(name)) return ['127.0.0.1', '::1'];
    // A client reads the machine's DNS settings once, and those change with its network.
    if (!settings || performance.now() - settings.readAt > SETTINGS_KEPT_FOR) {
      settings = { dns: newClient(), hosts: readHostsFile(), readAt: performance.now() };
    }
    const { dns, hosts } = settings;
    const isLocal = !name.includes('.') || name.endsWith('.local') || (await hosts).has(name);
    if (isLocal) return system(name);

    const answers = await Promise.allSettled([dns.resolve4(name), dns.resolve6(name)]);
    const addresses = answers.flatMap((answer) => ('value' in answer ? answer.value : []));
    if (addresses.length > 0) return addresses;
    const codes = answers.flatMap((answer) => ('reason' in answer ? codeOf(answer.reason) : []));
    const outage = codes.find((code) => code === 'ETIMEOUT' || code === 'ESERVFAIL');
    if (outage) throw dnsFailure(name, outage);
    return system(name);
  };
}
