import { isIP } from 'node:net';
import Bowser from 'bowser';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';

const MAX_USER_AGENT_LENGTH = 500;
const MAX_DEVICE_LENGTH = 60;

/** Where a request came from. */
export interface Peer {
  ipAddress: string;
  userAgent: string;
}

/** A peer as it is stored with a session or an attempt. */
export interface Origin extends Peer {
  device: string;
  country: string | null;
}

export function peerOf({ ip, socket, headers }: FastifyRequest): Peer {
  // A trusted proxy can still forward nonsense.
  const address = isIP(ip) ? ip : (socket.remoteAddress ?? '::');
  return {
    ipAddress: ipaddr.process(address.replace(/%.*/, '')).toString(),
    userAgent: headers['user-agent']?.slice(0, MAX_USER_AGENT_LENGTH) ?? '',
  };
}

function prefixOf(address: string, bits: { ipv4: number; ipv6: number }): string {
  const parsed = ipaddr.process(address);
  const kept = parsed
    .toByteArray()
    .map((byte, index) => (index * 8 < bits[parsed.kind()] ? byte : 0));
  return `${ipaddr.fromByteArray(kept).toString()}/${bits[parsed.kind()]}`;
}

/** What one machine can send from: an IPv6 host has a whole /64 to choose in. */
export const senderOf = (address: string): string => prefixOf(address, { ipv4: 32, ipv6: 64 });

export const networkOf = (address: string): string => prefixOf(address, { ipv4: 24, ipv6: 48 });

/** Without versions, so that an update is not a new device. */
export function deviceOf(userAgent: string): string {
  const ours = /^Parapet terminal \((.*)\)/.exec(userAgent);
  if (ours) return `Parapet terminal on ${ours[1]}`.slice(0, MAX_DEVICE_LENGTH);
  if (!userAgent.startsWith('Mozilla/')) {
    return userAgent.split('/', 1)[0]?.slice(0, MAX_DEVICE_LENGTH) || 'Unknown client';
  }
  const { browser, os } = Bowser.parse(userAgent);
  return `${browser.name || 'A browser'} on ${os.name ?? 'an unknown system'}`.slice(
    0,
    MAX_DEVICE_LENGTH,
  );
}

export function withLocation<Row extends Origin>(
  row: Row,
): Row & { location: { country: string } | null } {
  return { ...row, location: row.country ? { country: row.country } : null };
}
