import { useClient } from '@parapet/api-client/react';
import { api, localZoneName } from '@parapet/core';
import { BookOpen, LifeBuoy, LogOut, UserRound } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Menu, MenuItem, MenuNote, MenuSeparator } from '../../ui/menu';
import { toastFailure } from '../../ui/toast';
import { useViewer } from '../../ui/viewer';
import styles from './session.module.css';
import { forgetOrganisation } from './signed-in';

export function UserMenu(): ReactElement {
  const { name, role, organisation } = useViewer().identity;
  const client = useClient();
  const navigate = useNavigate();
  const [initial] = name;

  async function signOut(): Promise<void> {
    try {
      await client.call(api.session.signOut);
      forgetOrganisation();
      // A fresh load leaves nothing of this user's in memory.
      location.assign('/login');
    } catch (error) {
      toastFailure('Could not sign out', error);
    }
  }

  return (
    <Menu
      align="end"
      trigger={
        <button type="button" className={styles.avatar} aria-label={`Account: ${name}`}>
          {initial}
        </button>
      }
    >
      <MenuNote>
        <strong>{name}</strong>
        <span>
          {role} in {organisation.name}
        </span>
        <span>Time zone: {localZoneName()}</span>
      </MenuNote>
      <MenuSeparator />
      <MenuItem icon={UserRound} onSelect={() => void navigate('/account')}>
        Your Account
      </MenuItem>
      <MenuItem icon={BookOpen} onSelect={() => void navigate('/manual')}>
        Manual
      </MenuItem>
      <MenuItem icon={LifeBuoy} onSelect={() => void navigate('/support')}>
        Support
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => void signOut()}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
