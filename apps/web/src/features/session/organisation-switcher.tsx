import { EVERY_ORGANISATION } from '@parapet/core';
import { Building2, Check, ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu';
import { useViewer } from '../../ui/viewer';
import styles from './session.module.css';
import { useChooseOrganisation } from './signed-in';

const EVERY = { id: EVERY_ORGANISATION, name: 'All organisations' };

export function OrganisationSwitcher(): ReactElement | null {
  const { identity, seesAll } = useViewer();
  const choose = useChooseOrganisation();
  if (identity.organisations.length < 2) return null;

  const current = seesAll ? EVERY : identity.organisation;
  const item = ({ id, name }: typeof EVERY): ReactElement => (
    <MenuItem key={id} icon={id === current.id ? Check : Building2} onSelect={() => choose(id)}>
      {name}
    </MenuItem>
  );
  return (
    <Menu
      align="end"
      trigger={
        <Button variant="quiet" aria-label={`Organisation: ${current.name}`}>
          <span className={styles.organisation}>{current.name}</span>
          <ChevronDown />
        </Button>
      }
    >
      {item(EVERY)}
      <MenuSeparator />
      {identity.organisations.map(item)}
    </Menu>
  );
}
