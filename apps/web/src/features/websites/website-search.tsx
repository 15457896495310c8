import { usePage } from '@parapet/api-client/react';
import { api, formatCount, MAX_PAGE_SIZE, quoteQueryValue } from '@parapet/core';
import { Plus } from 'lucide-react';
import { useState, type ReactElement, type ReactNode, type Ref } from 'react';
import { Chip, Chips } from '../../ui/chip';
import styles from '../../ui/form/fields.module.css';
import { Muted } from '../../ui/layout';
import { Loaded } from '../../ui/states';

const MOST_OFFERED = 8;

/** Offers the websites that match what is typed, since there may be thousands. */
export function WebsiteSearch(props: {
  label: string;
  chosen: string[];
  onChoose: (id: string) => void;
  /** Offers only this organisation's. */
  organisationId?: string;
  /** More chips, shown first. */
  alsoOffer?: (sought: string) => ReactNode;
  inputRef?: Ref<HTMLInputElement>;
}): ReactElement {
  const { label, chosen, onChoose, organisationId, alsoOffer, inputRef } = props;
  const [typed, setTyped] = useState('');
  const sought = typed.trim();
  // In steps, so that choosing one does not load the list anew each time.
  const limit = MOST_OFFERED * (2 + Math.floor(chosen.length / MOST_OFFERED));
  const found = usePage(api.websites.list, {
    q: sought ? quoteQueryValue(sought) : undefined,
    limit: Math.min(limit, MAX_PAGE_SIZE),
  });
  return (
    <>
      <input
        ref={inputRef}
        type="search"
        aria-label={label}
        placeholder={label}
        className={styles.control}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <Loaded query={found}>
        {({ items, total }) => {
          const free = items
            .filter((site) => site.organisationId === (organisationId ?? site.organisationId))
            .filter(({ id }) => !chosen.includes(id));
          const more = total - items.length + Math.max(free.length - MOST_OFFERED, 0);
          return (
            <Chips>
              {alsoOffer?.(sought)}
              {free.slice(0, MOST_OFFERED).map(({ id, name }) => (
                <Chip key={id} aria-label={`Add ${name}`} onClick={() => onChoose(id)}>
                  {name}
                  <Plus />
                </Chip>
              ))}
              {total === 0 && <Muted>No website matches</Muted>}
              {more > 0 && <Muted>and {formatCount(more)} more</Muted>}
            </Chips>
          );
        }}
      </Loaded>
    </>
  );
}
