import {
  EVERY_ORGANISATION,
  roleAllows,
  type Access,
  type Classification,
  type Organisation,
  type Role,
} from '@parapet/core';
import type { Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { nameKey } from './name-key';

export type Grant = Organisation & { role: Role };

/** Whoever a request's credential stands for. */
export interface Caller {
  id: string;
  name: string;
  kind: 'user' | 'token';
  sessionId: string | null;
  clearance: Classification;
  /** Administers the whole install. */
  operator: boolean;
  home: Grant;
  grants: Grant[];
}

export function grantFor(caller: Caller, organisation: string | null | undefined): Grant {
  if (!organisation || organisation === EVERY_ORGANISATION) return caller.home;
  const grant =
    caller.grants.find(({ id }) => id === organisation) ??
    caller.grants.find(({ name }) => nameKey(name) === nameKey(organisation));
  if (!grant) throw Refusal.notFound(`organisation "${organisation}"`);
  return grant;
}

/** The scope in which a caller may make a call, in the organisation that they chose; or a refusal. */
export function authorise(
  caller: Caller,
  access: Exclude<Access, 'public'>,
  request: { organisation: string | undefined; ipAddress: string },
): Scope {
  if (access === 'operator' && !caller.operator) {
    throw Refusal.forbidden('This needs an administrator of the whole install');
  }
  const needed = access === 'operator' || access === 'signed-in' ? 'viewer' : access;
  const across = request.organisation === EVERY_ORGANISATION;
  const chosen = grantFor(caller, request.organisation);
  const allowed = (across ? caller.grants : [chosen]).filter(({ role }) =>
    roleAllows(role, needed),
  );
  if (allowed.length === 0) {
    throw Refusal.forbidden(`This needs the ${needed} role, and yours is ${chosen.role}`);
  }
  return {
    organisationIds: allowed.map(({ id }) => id),
    organisationId: across ? null : chosen.id,
    clearance: caller.clearance,
    actor: { id: caller.id, name: caller.name, ipAddress: request.ipAddress },
  };
}
