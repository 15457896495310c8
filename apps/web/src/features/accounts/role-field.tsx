import type { Role } from '@parapet/core';
import type { ReactElement } from 'react';
import { SelectField } from '../../ui/form/fields';

const ROLE_MEANINGS: Record<Role, string> = {
  viewer: 'Viewer: reads and hunts',
  analyst: 'Analyst: also triages, imports and edits websites',
  admin: 'Admin: also manages users and tokens',
};

export function RoleField(): ReactElement {
  return <SelectField name="role" label="Role" options={ROLE_MEANINGS} defaultValue="analyst" />;
}
