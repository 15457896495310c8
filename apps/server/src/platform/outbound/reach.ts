import { classifyAddress, isInRange } from './address-class';

export interface SocketAddress {
  address: string;
  port: number;
}

/** Where a caller may connect. */
export type Reach =
  | { kind: 'operator' }
  | { kind: 'client'; privateRanges: readonly string[] }
  | { kind: 'demo'; standIns: readonly SocketAddress[] };

function isAmong({ address, port }: SocketAddress, places: readonly SocketAddress[]): boolean {
  return places.some((place) => place.port === port && isInRange(address, place.address));
}

/** Why the connection is refused, or null when it is allowed. */
export function refusalOf(
  target: SocketAddress,
  reach: Reach,
  ownStores: readonly SocketAddress[],
): string | null {
  const { address } = target;
  const addressClass = classifyAddress(address);
  if (addressClass === 'not-a-host') return `${address} is not the address of a host`;
  if (addressClass === 'link-local' || addressClass === 'cloud-metadata') {
    return `${address} is a ${addressClass} address, which Parapet never contacts`;
  }
  // Before the stores, or a visitor would learn where the real ones are.
  if (reach.kind === 'demo') {
    return isAmong(target, reach.standIns) ? null : DEMO_REFUSAL;
  }
  if (isAmong(target, ownStores)) return "That address is one of Parapet's own stores";
  if (addressClass === 'public' || reach.kind === 'operator') return null;
  if (reach.privateRanges.some((range) => isInRange(address, range))) return null;
  // The address itself is left out: a client must not learn what internal names resolve to.
  return 'That is a private address, outside the ranges that an administrator has opened to this organisation';
}

export const DEMO_REFUSAL = 'Demo mode reaches only its own sample websites';
