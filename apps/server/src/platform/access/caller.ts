import {
  EVERY_ORGANISATION,
  mayCall,
  type Endpoint,
  type Identity,
  type Classification,
  type Organisation,
  type TokenRole,
} from '@parapet/core';
import type { Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { nameKey } from './name-key';

export type Grant = Organisation & { role: TokenRole };

type Rule = Pick<Endpoint, 'access' | 'ingest'>;

/** Whoever a request's credential stands for. */
export interface Caller {
  id: string;
  name: string;
  kind: 'user' | 'token';
  session: Identity['session'];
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

function whyNot({ access }: Rule, { role }: Grant): string {
  if (role === 'ingest') return 'An ingest token can only send events';
  if (access === 'user') return 'This needs a user who has signed in, not a token';
  if (access === 'operator') return 'This needs an administrator of the whole install';
  return `This needs the ${access} role, and yours is ${role}`;
}

/** The scope in which a caller may make a call, in the organisation that they chose; or a refusal. */
export function authorise(
  caller: Caller,
  rule: Rule,
  request: { organisation: string | undefined; ipAddress: string },
): Scope {
  const across = request.organisation === EVERY_ORGANISATION;
  const chosen = grantFor(caller, request.organisation);
  const allowed = (across ? caller.grants : [chosen]).filter(({ role }) =>
    mayCall({ ...caller, role }, rule),
  );
  if (allowed.length === 0) throw Refusal.forbidden(whyNot(rule, chosen));
  return {
    organisationIds: allowed.map(({ id }) => id),
    organisationId: across ? null : chosen.id,
    clearance: caller.clearance,
    actor: { id: caller.id, name: caller.name, ipAddress: request.ipAddress },
  };
}
