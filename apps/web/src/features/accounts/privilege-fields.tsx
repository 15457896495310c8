import { CLEARANCE_BADGES } from '@parapet/api-client';
import {
  classificationSchema,
  classificationsUpTo,
  JOB_PRESETS,
  JOB_TITLES,
  roleSchema,
  type User,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { SelectField } from '../../ui/form/fields';
import { useViewer } from '../../ui/viewer';
import { ROLE_MEANINGS } from './role-meanings';

export type Privileges = Pick<User, 'title' | 'role' | 'clearance'>;

/** A title fills in the role and clearance. Nobody is offered a clearance above their own to give. */
export function PrivilegeFields(props: {
  value: Privileges;
  onChange: (value: Privileges) => void;
}): ReactElement {
  const { value, onChange } = props;
  const clearances = classificationsUpTo(useViewer().identity.clearance);
  const titles = JOB_TITLES.filter(
    (title) => title === value.title || clearances.includes(JOB_PRESETS[title].clearance),
  );

  function chooseTitle(chosen: string): void {
    const title = titles.find((offered) => offered === chosen) ?? null;
    const { role, clearance } = title ? JOB_PRESETS[title] : value;
    onChange({ title, role, clearance });
  }

  return (
    <>
      <SelectField
        name="title"
        label="Job title"
        hint="A title fills in the role and clearance, which you can then change."
        options={{
          '': 'None',
          ...Object.fromEntries(
            titles.map((title) => [title, `${title}: ${JOB_PRESETS[title].duties}`]),
          ),
        }}
        value={value.title ?? ''}
        onChange={({ target }) => chooseTitle(target.value)}
      />
      <SelectField
        name="role"
        label="Role"
        options={ROLE_MEANINGS}
        value={value.role}
        onChange={({ target }) => onChange({ ...value, role: roleSchema.parse(target.value) })}
      />
      <SelectField
        name="clearance"
        label="Clearance"
        hint="They see nothing that is classified above it."
        options={Object.fromEntries(
          clearances.map((level) => [level, CLEARANCE_BADGES[level].label]),
        )}
        value={value.clearance}
        onChange={({ target }) =>
          onChange({ ...value, clearance: classificationSchema.parse(target.value) })
        }
      />
    </>
  );
}
