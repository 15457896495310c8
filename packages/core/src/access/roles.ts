import { z } from 'zod';

export const ROLES = ['viewer', 'analyst', 'admin'] as const;
export const roleSchema = z.enum(ROLES, { error: `Role must be one of ${ROLES.join(', ')}` });
export type Role = z.infer<typeof roleSchema>;

/**
 * Who may make a call: anyone, anyone signed in, the holder of a role in the chosen organisation,
 * or an administrator of the whole install.
 */
export type Access = 'public' | 'signed-in' | Role | 'operator';

export function roleAllows(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

export const CLASSIFICATIONS = ['unclassified', 'confidential', 'secret', 'top_secret'] as const;
export const classificationSchema = z.enum(CLASSIFICATIONS);
export type Classification = z.infer<typeof classificationSchema>;

export function classificationsUpTo(clearance: Classification): Classification[] {
  return CLASSIFICATIONS.slice(0, CLASSIFICATIONS.indexOf(clearance) + 1);
}

export const ORGANISATION_HEADER = 'x-parapet-org';
/** In place of an organisation's id or name: read across all that the caller may see. */
export const EVERY_ORGANISATION = '*';
