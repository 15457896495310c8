import { ENTITY_NOUNS, entityFacts, relatedGroups, retirementOf } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type EntityDetail } from '@parapet/core';
import type { ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { Card, Section } from '../../ui/layout';
import { SidePanel } from '../../ui/modal';
import { Notice } from '../../ui/notice';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { useOpen } from './entity-link';
import { Few, Indicators, Related } from './entity-sections';
import { Grounds } from './grounds';
import styles from './knowledge.module.css';
import { EntityGraph } from './relation-graph';

// One entity takes another's place in the same panel, which may be scrolled far down.
function showFromTheTop(marker: HTMLElement | null): void {
  marker?.parentElement?.scrollTo(0, 0);
}

function EntityDetails({ entity }: { entity: EntityDetail }): ReactElement {
  const { id, description, grounds, namesakes, citations, links } = entity;
  const open = useOpen();
  const retirement = retirementOf(entity);
  return (
    <>
      <span hidden ref={showFromTheTop} />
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
                  modified
                    ? `Version of ${modified.slice(0, 10)}`
                    : `Received ${receivedAt.slice(0, 10)}`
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
