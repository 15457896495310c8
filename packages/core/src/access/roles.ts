export const ROLES = ['viewer', 'analyst', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** An ingest token can only send events. */
export const TOKEN_ROLES = ['ingest', ...ROLES] as const;
export type TokenRole = (typeof TOKEN_ROLES)[number];

/**
 * Who may make a call: anyone, any user or token, any user, the holder of a role in the chosen
 * organisation, or an administrator of the whole install.
 */
export type Access = 'public' | 'signed-in' | 'user' | Role | 'operator';

export function roleAllows(held: TokenRole, needed: Role): boolean {
  return TOKEN_ROLES.indexOf(held) >= TOKEN_ROLES.indexOf(needed);
}

export const CLASSIFICATIONS = ['unclassified', 'confidential', 'secret', 'top_secret'] as const;
export type Classification = (typeof CLASSIFICATIONS)[number];

export function classificationsUpTo(clearance: Classification): Classification[] {
  return CLASSIFICATIONS.slice(0, CLASSIFICATIONS.indexOf(clearance) + 1);
}

export const ORGANISATION_HEADER = 'x-parapet-org';
export const VERSION_HEADER = 'x-parapet-version';
/** In place of an organisation's id or name: read across all that the caller may see. */
export const EVERY_ORGANISATION = '*';

export function highestClassification(levels: readonly Classification[]): Classification {
  return CLASSIFICATIONS.findLast((level) => levels.includes(level)) ?? 'unclassified';
}

/** As it is written on a document. */
export function markingOf(classification: Classification): string {
  return classification.replace('_', ' ').toUpperCase();
}
