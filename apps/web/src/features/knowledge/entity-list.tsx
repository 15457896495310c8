import type { View } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import type { FrameOptions } from '../../ui/list/list-frame';
import type { ListOptions } from '../../ui/list/use-list';
import { ViewList } from '../../ui/list/view-list';
import { ImportButton } from '../imports/import-button';
import { ENTITY_PARAMETER } from './entity-link';
import styles from './knowledge.module.css';

export function FillKnowledge(): ReactElement {
  return (
    <>
      <LinkButton variant="primary" to="/sources">
        Choose sources
      </LinkButton>
      <ImportButton label="Import a file" />
    </>
  );
}

export function EntityList<Item>(
  props: FrameOptions & ListOptions & { view: View<Item> },
): ReactElement {
  return (
    <div className={styles.table}>
      <ViewList {...props} opens={ENTITY_PARAMETER} emptyAction={<FillKnowledge />} />
    </div>
  );
}
