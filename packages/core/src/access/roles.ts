import { z } from 'zod';

export const ROLES = ['viewer', 'analyst', 'admin'] as const;
export const roleSchema = z.enum(ROLES, { error: `Role must be one of ${ROLES.join(', ')}` });
export type Role = z.infer<typeof roleSchema>;

/** An ingest token can only send events. */
export const TOKEN_ROLES = ['ingest', ...ROLES] as const;
export const tokenRoleSchema = z.enum(TOKEN_ROLES, {
  error: `Role must be one of ${TOKEN_ROLES.join(', ')}`,
});
export type TokenRole = z.infer<typeof tokenRoleSchema>;

/**
 * Who may make a call: anyone, any user or token, any user, the holder of a role in the chosen
 * organisation, or an administrator of the whole install.
 */
export type Access = 'public' | 'signed-in' | 'user' | Role | 'operator';

export function roleAllows(held: TokenRole, needed: Role): boolean {
  return TOKEN_ROLES.indexOf(held) >= TOKEN_ROLES.indexOf(needed);
}

export const CLASSIFICATIONS = ['unclassified', 'confidential', 'secret', 'top_secret'] as const;
export const classificationSchema = z.enum(CLASSIFICATIONS, {
  error: `Must be one of ${CLASSIFICATIONS.join(', ')}`,
});
export type Classification = z.infer<typeof classificationSchema>;

export function classificationsUpTo(clearance: Classification): Classification[] {
  return CLASSIFICATIONS.slice(0, CLASSIFICATIONS.indexOf(clearance) + 1);
}

export const ORGANISATION_HEADER = 'x-parapet-org';
/** In place of an organisation's id or name: read across all that the caller may see. */
export const EVERY_ORGANISATION = '*';
