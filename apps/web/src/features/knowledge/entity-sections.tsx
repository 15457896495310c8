import { indicatorsTitle, type RelatedGroup } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, entityLabel, formatCount } from '@parapet/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Chip, Chips } from '../../ui/chip';
import { Card, Muted, Section } from '../../ui/layout';
import { Observable } from '../../ui/observable';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { useOpen } from './entity-link';

/** A section that shows the first few of its items until asked for all. */
export function Few<Item>(props: {
  title: string;
  items: Item[];
  most: number;
  children: (shown: Item[]) => ReactNode;
}): ReactElement | null {
  const { title, items, most, children } = props;
  const [all, setAll] = useState(false);
  if (items.length === 0) return null;
  const toggle = items.length > most && (
    <Button small variant="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
      {all ? 'Show fewer' : `Show all ${formatCount(items.length)}`}
    </Button>
  );
  return (
    <Section title={title} aside={toggle}>
      {children(all ? items : items.slice(0, most))}
    </Section>
  );
}

export function Related({ title, entities }: RelatedGroup): ReactElement {
  const open = useOpen();
  const basis = ({ relation, sources }: (typeof entities)[number]): string =>
    `${relation} (${sources.join(', ')})`;
  return (
    <Few title={title} items={entities} most={20}>
      {(shown) =>
        [...new Set(shown.map(basis))].map((words) => (
          <Chips key={words}>
            <Muted>{words}:</Muted>
            {shown
              .filter((entity) => basis(entity) === words)
              .map((entity) => (
                <Chip key={entity.id} onClick={() => open.entity(entity.id)}>
                  {entity.type === 'technique' ? entityLabel(entity) : entity.name}
                </Chip>
              ))}
          </Chips>
        ))
      }
    </Few>
  );
}

export function Indicators({ id }: { id: string }): ReactElement {
  return (
    <Loaded query={useCall(api.knowledge.indicators, { params: { id } })}>
      {(indicators) => (
        <Few title={indicatorsTitle(indicators)} items={indicators} most={6}>
          {(shown) => (
            <Card>
              <Rows>
                {shown.map(({ ioc, relation, sources }) => (
                  <RowItem
                    key={ioc}
                    title={<Observable value={ioc} defanged />}
                    after={`${relation} it, says ${sources.join(', ')}`}
                  />
                ))}
              </Rows>
            </Card>
          )}
        </Few>
      )}
    </Loaded>
  );
}
