import { CLEARANCE_BADGES } from '@parapet/api-client';
import { CLASSIFICATIONS, type GroupMapping, type Identity, type Role } from '@parapet/core';
import { Plus, Trash2 } from 'lucide-react';
import { use, type ReactElement } from 'react';
import { Button, IconButton } from '../../ui/button';
import { InputField, SelectField } from '../../ui/form/fields';
import { FieldErrorsContext } from '../../ui/form/form';
import { Card, Muted } from '../../ui/layout';
import { useViewer } from '../../ui/viewer';
import styles from './group-mappings.module.css';

const ROLE_OPTIONS: Record<Role, string> = { viewer: 'Viewer', analyst: 'Analyst', admin: 'Admin' };
const CLEARANCE_OPTIONS = Object.fromEntries(
  CLASSIFICATIONS.map((level) => [level, CLEARANCE_BADGES[level].label]),
);

export function blankMapping({ organisation }: Identity): GroupMapping {
  return { group: '', organisationId: organisation.id, role: 'viewer', clearance: 'unclassified' };
}

interface BoundField {
  name: string;
  value: string;
  onChange: (event: { target: { value: string } }) => void;
}

function MappingRow(props: {
  index: number;
  mapping: GroupMapping;
  onChange: (changes: Partial<GroupMapping>) => void;
  onRemove: () => void;
}): ReactElement {
  const { index, mapping, onChange, onRemove } = props;
  const { organisations } = useViewer().identity;
  const wrong = `mappings.${index}.group` in use(FieldErrorsContext) && !mapping.group.trim();
  const bind = (name: keyof GroupMapping): BoundField => ({
    name,
    value: mapping[name],
    onChange: ({ target }) => onChange({ [name]: target.value }),
  });
  return (
    <div role="group" aria-label={`Mapping ${index + 1}`} className={styles.mapping}>
      <InputField label="Group" aria-invalid={wrong} {...bind('group')} />
      <SelectField
        label="Organisation"
        options={Object.fromEntries(organisations.map(({ id, name }) => [id, name]))}
        {...bind('organisationId')}
      />
      <SelectField label="Role" options={ROLE_OPTIONS} {...bind('role')} />
      <SelectField label="Clearance" options={CLEARANCE_OPTIONS} {...bind('clearance')} />
      <IconButton icon={Trash2} label={`Remove mapping ${index + 1}`} onClick={onRemove} />
    </div>
  );
}

export function GroupMappings(props: {
  mappings: GroupMapping[];
  onChange: (mappings: GroupMapping[]) => void;
}): ReactElement {
  const { mappings, onChange } = props;
  const { identity } = useViewer();
  const add = (): void => onChange([...mappings, blankMapping(identity)]);
  return (
    <Card
      padded
      title="Groups"
      aside={
        <Button small icon={Plus} onClick={add}>
          Add Group
        </Button>
      }
    >
      <Muted>
        Applied at every sign-in. The highest role wins, and someone in none of these groups is
        refused. Names must match exactly.
      </Muted>
      {mappings.map((mapping, index) => (
        <MappingRow
          key={index}
          index={index}
          mapping={mapping}
          onChange={(changes) => onChange(mappings.with(index, { ...mapping, ...changes }))}
          onRemove={() => onChange(mappings.toSpliced(index, 1))}
        />
      ))}
    </Card>
  );
}
