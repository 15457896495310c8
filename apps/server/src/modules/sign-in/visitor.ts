import type { Peer } from '../../platform/access/peer';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';

/** For what someone does before they have a session. */
export function visitorScope(name: string, { ipAddress }: Peer, id: string | null = null): Scope {
  return { ...SYSTEM_SCOPE, actor: { id, name, ipAddress } };
}

/** The name that they typed is only a claim, so the audit trail does not give it as theirs. */
export function strangerScope(peer: Peer): Scope {
  return visitorScope('Not signed in', peer);
}
