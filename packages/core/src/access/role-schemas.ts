import { z } from 'zod';
import { CLASSIFICATIONS, ROLES, TOKEN_ROLES } from './roles';

export const roleSchema = z.enum(ROLES, { error: `Role must be one of ${ROLES.join(', ')}` });

export const tokenRoleSchema = z.enum(TOKEN_ROLES, {
  error: `Role must be one of ${TOKEN_ROLES.join(', ')}`,
});

export const classificationSchema = z.enum(CLASSIFICATIONS, {
  error: `Must be one of ${CLASSIFICATIONS.join(', ')}`,
});
