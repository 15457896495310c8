import type { Role, TokenRole } from '@parapet/core';

export const ROLE_MEANINGS: Record<Role, string> = {
  viewer: 'Viewer: reads and hunts',
  analyst: 'Analyst: also triages, imports and edits websites',
  admin: 'Admin: also manages users and tokens',
};

export const TOKEN_ROLE_MEANINGS: Record<TokenRole, string> = {
  ingest: 'Ingest: only sends events',
  ...ROLE_MEANINGS,
};
