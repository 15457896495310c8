import { useCall, usePage } from '@parapet/api-client/react';
import {
  api,
  foldCase,
  messageOf,
  quoteQueryValue,
  type ListedSite,
  type StatusGroup,
} from '@parapet/core';
import { Plus, Tag } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import fields from '../../ui/form/fields.module.css';
import { Muted, Row } from '../../ui/layout';

const OFFERED = 5;

/** Offers a group the tags and websites that match what is typed. */
export function MemberPicker(props: {
  group: StatusGroup;
  shown: ListedSite[];
  organisationId?: string;
  onChange: (group: StatusGroup) => void;
}): ReactElement {
  const { group, shown, organisationId, onChange } = props;
  const [typed, setTyped] = useState('');
  const sought = typed.trim();
  const q = sought ? quoteQueryValue(sought) : undefined;
  const found = usePage(api.websites.list, { q, limit: OFFERED + shown.length });
  const sites = (found.data?.items ?? [])
    .filter((site) => site.organisationId === (organisationId ?? site.organisationId))
    .filter(
      (site) => !group.websiteIds.includes(site.id) && !shown.some(({ id }) => id === site.id),
    )
    .slice(0, OFFERED);
  const tags = (useCall(api.websites.summary).data?.tags ?? [])
    .filter(({ tag }) => !group.tags.includes(tag) && foldCase(tag).includes(foldCase(sought)))
    .slice(0, OFFERED);
  return (
    <>
      <input
        type="search"
        className={fields.control}
        aria-label="Find websites and tags to add"
        placeholder="Find websites and tags to add"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <Row>
        {tags.map(({ tag, count }) => (
          <Button
            key={tag}
            small
            variant="quiet"
            icon={Tag}
            aria-label={`Add those tagged ${tag}`}
            onClick={() => onChange({ ...group, tags: [...group.tags, tag] })}
          >
            {tag} ({count})
          </Button>
        ))}
        {sites.map(({ id, name }) => (
          <Button
            key={id}
            small
            variant="quiet"
            icon={Plus}
            aria-label={`Add ${name}`}
            onClick={() => onChange({ ...group, websiteIds: [...group.websiteIds, id] })}
          >
            {name}
          </Button>
        ))}
        {found.error && <Muted>{messageOf(found.error)}</Muted>}
        {found.data && tags.length + sites.length === 0 && <Muted>Nothing more to add.</Muted>}
      </Row>
    </>
  );
}
