import type { ListedSite, StatusGroup } from '@parapet/core';
import { Tag, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, IconButton } from '../../ui/button';
import fields from '../../ui/form/fields.module.css';
import { Row } from '../../ui/layout';
import { MemberPicker } from './member-picker';
import styles from './status-pages.module.css';

export type PublicNames = Record<string, string>;

interface GroupEditorProps {
  number: number;
  group: StatusGroup;
  organisationId?: string;
  /** Those that the group shows. */
  sites: ListedSite[];
  names: PublicNames;
  onRename: (names: PublicNames) => void;
  onChange: (group: StatusGroup) => void;
  onRemove?: () => void;
}

const without = (values: string[], value: string): string[] =>
  values.filter((one) => one !== value);

export function GroupEditor(props: GroupEditorProps): ReactElement {
  const { number, group, sites, names, onRename, onChange, onRemove } = props;
  return (
    <fieldset className={styles.group}>
      <legend>Group {number}</legend>
      <div className={styles.line}>
        <input
          className={fields.control}
          aria-label="Heading"
          placeholder="Heading (optional)"
          maxLength={100}
          value={group.name}
          onChange={({ target }) => onChange({ ...group, name: target.value })}
        />
        {onRemove && <IconButton icon={X} label={`Remove group ${number}`} onClick={onRemove} />}
      </div>
      {group.tags.length > 0 && (
        <Row>
          {group.tags.map((tag) => (
            <Button
              key={tag}
              small
              icon={Tag}
              aria-label={`Remove the tag ${tag}`}
              onClick={() => onChange({ ...group, tags: without(group.tags, tag) })}
            >
              {tag}
              <X />
            </Button>
          ))}
        </Row>
      )}
      {sites.length > 0 && (
        <div className={styles.site} aria-hidden>
          <small>Website</small>
          <small>Visitors read</small>
        </div>
      )}
      {sites.map(({ id, name, publicName }) => (
        <div key={id} className={styles.site}>
          <span title={name}>{name}</span>
          <input
            className={fields.control}
            aria-label={`Public name of ${name}`}
            placeholder={publicName}
            maxLength={100}
            value={names[id] ?? ''}
            onChange={({ target }) => onRename({ ...names, [id]: target.value })}
          />
          {group.websiteIds.includes(id) && (
            <IconButton
              small
              icon={X}
              label={`Remove ${name}`}
              onClick={() => onChange({ ...group, websiteIds: without(group.websiteIds, id) })}
            />
          )}
        </div>
      ))}
      <MemberPicker
        group={group}
        shown={sites}
        organisationId={props.organisationId}
        onChange={onChange}
      />
    </fieldset>
  );
}
