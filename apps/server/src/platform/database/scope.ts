import { CLASSIFICATIONS, type Classification } from '@parapet/core';
import { Refusal } from '../http/refusal';

export interface Actor {
  id: string | null;
  name: string;
  ipAddress: string | null;
}

/** Whose data a query, job or push may touch, and on whose behalf. */
export interface Scope {
  organisationIds: readonly string[] | 'all';
  /** Where new records go. Null while reading across several organisations. */
  organisationId: string | null;
  clearance: Classification;
  actor: Actor;
}

/** For the server's own work across the install: schedulers, recovery, signing in. */
export const SYSTEM_SCOPE: Scope = {
  organisationIds: 'all',
  organisationId: null,
  clearance: 'top_secret',
  actor: { id: null, name: 'Parapet', ipAddress: null },
};

/** For the server's own work in one organisation, or with `from`, a caller's. */
export function organisationScope(organisationId: string, from = SYSTEM_SCOPE): Scope {
  return { ...from, organisationId, organisationIds: [organisationId] };
}

export function currentOrganisation({ organisationId }: Scope): string {
  if (organisationId) return organisationId;
  throw new Refusal(400, 'organisation_needed', 'Choose one organisation to add this to');
}

/** A null organisation stands for something that the whole install shares. */
export function scopeCovers(
  scope: Scope,
  organisationId: string | null,
  classification: Classification = 'unclassified',
): boolean {
  const { organisationIds: ids, clearance } = scope;
  return (
    CLASSIFICATIONS.indexOf(classification) <= CLASSIFICATIONS.indexOf(clearance) &&
    (organisationId === null || ids === 'all' || ids.includes(organisationId))
  );
}
