import { CLEARANCE_BADGES } from '@parapet/api-client';
import { CLASSIFICATIONS, ROLES, type GroupMapping, type Identity } from '@parapet/core';
import { Plus, Trash2 } from 'lucide-react';
import { use, type ReactElement } from 'react';
import { Button, IconButton } from '../../ui/button';
import fields from '../../ui/form/fields.module.css';
import { FieldErrorsContext } from '../../ui/form/form';
import { Card, Muted } from '../../ui/layout';
import { useViewer } from '../../ui/viewer';
import styles from './group-mappings.module.css';

export function blankMapping({ organisation }: Identity): GroupMapping {
  return { group: '', organisationId: organisation.id, role: 'viewer', clearance: 'unclassified' };
}

function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: (readonly [Value, string])[];
  onChange: (value: Value) => void;
}): ReactElement {
  const { label, value, options, onChange } = props;
  return (
    <label>
      <span>{label}</span>
      <select
        className={fields.control}
        value={value}
        onChange={({ target }) => onChange(target.value as Value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function MappingRow(props: {
  index: number;
  mapping: GroupMapping;
  onChange: (changes: Partial<GroupMapping>) => void;
  onRemove: () => void;
}): ReactElement {
  const { index, mapping, onChange, onRemove } = props;
  const { organisations } = useViewer().identity;
  const wrong = `mappings.${index}.group` in use(FieldErrorsContext);
  return (
    <div role="group" aria-label={`Mapping ${index + 1}`} className={styles.mapping}>
      <label>
        <span>Group</span>
        <input
          className={fields.control}
          aria-invalid={wrong && !mapping.group.trim()}
          value={mapping.group}
          onChange={({ target }) => onChange({ group: target.value })}
        />
      </label>
      <Choice
        label="Organisation"
        value={mapping.organisationId}
        options={organisations.map(({ id, name }) => [id, name])}
        onChange={(organisationId) => onChange({ organisationId })}
      />
      <Choice
        label="Role"
        value={mapping.role}
        options={ROLES.map((role) => [role, role.replace(/^./, (first) => first.toUpperCase())])}
        onChange={(role) => onChange({ role })}
      />
      <Choice
        label="Clearance"
        value={mapping.clearance}
        options={CLASSIFICATIONS.map((level) => [level, CLEARANCE_BADGES[level].label])}
        onChange={(clearance) => onChange({ clearance })}
      />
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
