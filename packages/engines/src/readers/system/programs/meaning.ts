import { addressIn } from '../../common-fields';
import type { EventFields } from '../../reader';

const MAX_PORT = 65_535;

/** What a program's message says, or undefined if it is not one that is understood. */
export type Meaning = (message: string) => EventFields | undefined;

export function portIn(text: string | undefined): number | undefined {
  return text !== undefined && /^\d+$/.test(text) && +text <= MAX_PORT ? +text : undefined;
}

/** Servers that look names up write a name in place of the address. */
export function fromPeer(peer: string | undefined, port?: string): EventFields {
  if (!peer) return {};
  const address = addressIn(peer.replace(/%.*/, ''));
  return address
    ? { 'source.ip': address, 'source.port': portIn(port) }
    : { 'source.domain': peer, 'source.port': portIn(port) };
}

export function authentication(
  action: string,
  user: string | undefined,
  succeeded?: boolean,
): EventFields {
  return {
    'event.category': 'authentication',
    'event.action': action,
    'event.outcome': succeeded === undefined ? undefined : succeeded ? 'success' : 'failure',
    'user.name': user || undefined,
  };
}
