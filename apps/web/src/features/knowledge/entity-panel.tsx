import {
  ENTITY_NOUNS,
  entityFacts,
  relatedGroups,
  retirementOf,
  type RelatedGroup,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, entityLabel, formatCount, type EntityDetail } from '@parapet/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../../ui/button';
import { Chip, Chips } from '../../ui/chip';
import { Facts } from '../../ui/facts';
import { Card, Muted, Section } from '../../ui/layout';
import { SidePanel } from '../../ui/modal';
import { Notice } from '../../ui/notice';
import { Observable } from '../../ui/observable';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';
import { useOpen } from './entity-link';
import { Grounds } from './grounds';
import styles from './knowledge.module.css';
import { EntityGraph } from './relation-graph';

/** A section that shows the first few of its items until asked for all. */
function Few<Item>(props: {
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

function Related({ title, entities }: RelatedGroup): ReactElement {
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

function Indicators({ id }: { id: string }): ReactElement {
  return (
    <Loaded query={useCall(api.knowledge.indicators, { params: { id } })}>
      {(indicators) => (
        <Few title="Indicators" items={indicators} most={6}>
          {(shown) => (
            <Card>
              <Rows>
                {shown.map(({ ioc, relation, sources }) => (
                  <RowItem
                    key={ioc}
                    title={<Observable value={ioc} defanged />}
                    after={`${relation} (${sources.join(', ')})`}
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

function EntityDetails({ entity }: { entity: EntityDetail }): ReactElement {
  const { id, description, grounds, namesakes, citations, links } = entity;
  const open = useOpen();
  const retirement = retirementOf(entity);
  return (
    <>
      {retirement && <Notice tone="info">{retirement}</Notice>}
      <Facts facts={entityFacts(entity)} />
      {description && <p className={styles.prose}>{description}</p>}
      <Few title="Harms Ascribed to It" items={grounds} most={grounds.length}>
        {(shown) => <Grounds grounds={shown} />}
      </Few>
      <Few title="Others With One of Its Names" items={namesakes} most={4}>
        {(shown) => (
          <Card>
            <Rows>
              {shown.map((other) => (
                <RowItem
                  key={other.id}
                  title={other.name}
                  detail={`Both are called ${other.shared.join(', ')}`}
                  after={other.sources.join(', ')}
                  onOpen={() => open.entity(other.id)}
                />
              ))}
            </Rows>
          </Card>
        )}
      </Few>
      {relatedGroups(entity).map((group) => (
        <Related key={group.title} {...group} />
      ))}
      <Indicators id={id} />
      <Section title="Relations">
        <EntityGraph id={id} />
      </Section>
      <Section title="Sources">
        <Card>
          <Rows>
            {citations.map(({ source, credit, modified, receivedAt }, index) => (
              <RowItem
                key={index}
                title={source}
                detail={credit}
                after={
                  <span>
                    {modified && `Version of ${modified.slice(0, 10)}, `}received{' '}
                    <Ago time={receivedAt} />
                  </span>
                }
              />
            ))}
          </Rows>
        </Card>
      </Section>
      <Few title="References" items={links} most={5}>
        {(shown) => (
          <ul className={styles.links}>
            {shown.map((link) => (
              <li key={link}>
                <a href={link} target="_blank" rel="noreferrer">
                  {link}
                </a>
              </li>
            ))}
          </ul>
        )}
      </Few>
    </>
  );
}

export default function EntityPanel(props: { id: string; onClose: () => void }): ReactElement {
  const query = useCall(api.knowledge.get, { params: { id: props.id } });
  const { data } = query;
  return (
    <SidePanel
      title={data?.name ?? 'Intelligence'}
      description={data && ENTITY_NOUNS[data.type]}
      onClose={props.onClose}
    >
      <Loaded query={query}>{(entity) => <EntityDetails key={entity.id} entity={entity} />}</Loaded>
    </SidePanel>
  );
}
