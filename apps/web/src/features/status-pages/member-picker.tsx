import { useCall } from '@parapet/api-client/react';
import { api, foldCase, type ListedSite, type StatusGroup } from '@parapet/core';
import { Tag } from 'lucide-react';
import type { ReactElement } from 'react';
import { Chip } from '../../ui/chip';
import { WebsiteSearch } from '../websites/website-search';

const TAGS_OFFERED = 5;

/** Offers a group the tags and websites that match what is typed. */
export function MemberPicker(props: {
  group: StatusGroup;
  shown: ListedSite[];
  organisationId?: string;
  onChange: (group: StatusGroup) => void;
}): ReactElement {
  const { group, shown, organisationId, onChange } = props;
  const tags = useCall(api.websites.summary).data?.tags ?? [];
  const offerTags = (sought: string): ReactElement[] =>
    tags
      .filter(({ tag }) => !group.tags.includes(tag) && foldCase(tag).includes(foldCase(sought)))
      .slice(0, TAGS_OFFERED)
      .map(({ tag, count }) => (
        <Chip
          key={tag}
          aria-label={`Add those tagged ${tag}`}
          onClick={() => onChange({ ...group, tags: [...group.tags, tag] })}
        >
          {tag} ({count})
          <Tag />
        </Chip>
      ));
  return (
    <WebsiteSearch
      label="Find websites and tags to add"
      organisationId={organisationId}
      chosen={[...group.websiteIds, ...shown.map(({ id }) => id)]}
      onChoose={(id) => onChange({ ...group, websiteIds: [...group.websiteIds, id] })}
      alsoOffer={offerTags}
    />
  );
}
