import { usePage } from '@parapet/api-client/react';
import { api, formatCount, quoteQueryValue } from '@parapet/core';
import { X } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { Chip, Chips } from '../../../ui/chip';
import { GroupField } from '../../../ui/form/group-field';
import { Muted } from '../../../ui/layout';
import { Loaded } from '../../../ui/states';
import { useUrlState } from '../../../ui/url-state';
import { WebsiteSearch } from '../website-search';

const MOST_NAMED = 50;

/** The last few of `ids` by name. Pressing one removes it or, without `onRemove`, opens it. */
export function WebsiteNames(props: {
  ids: string[];
  onRemove?: (id: string) => void;
}): ReactElement {
  const { ids, onRemove } = props;
  const url = useUrlState();
  const q = `id:(${ids.slice(-MOST_NAMED).map(quoteQueryValue).join(' or ')})`;
  const press = onRemove ?? ((website: string) => url.set({ selected: null, website }));
  return (
    <Loaded query={usePage(api.websites.list, { q, limit: MOST_NAMED })}>
      {({ items }) => (
        <Chips>
          {items.map(({ id, name }) => (
            <Chip
              key={id}
              aria-label={onRemove && `Remove ${name}`}
              data-chosen={!!onRemove}
              onClick={() => press(id)}
            >
              {name}
              {onRemove && <X />}
            </Chip>
          ))}
          {ids.length > MOST_NAMED && (
            <Muted>and {formatCount(ids.length - MOST_NAMED)} more</Muted>
          )}
        </Chips>
      )}
    </Loaded>
  );
}

export function WebsitePicker(props: { name: string; ids: string[] }): ReactElement {
  const [ids, setIds] = useState(props.ids);
  const search = useRef<HTMLInputElement>(null);
  function choose(next: string[]): void {
    setIds(next);
    // The chip that was pressed is about to go, and the focus would go with it.
    search.current?.focus();
  }
  return (
    <GroupField name={props.name} label="Websites" value={ids}>
      {ids.length > 0 && (
        <WebsiteNames ids={ids} onRemove={(id) => choose(ids.filter((one) => one !== id))} />
      )}
      <WebsiteSearch
        label="Search websites"
        inputRef={search}
        chosen={ids}
        onChoose={(id) => choose([...ids, id])}
      />
    </GroupField>
  );
}
