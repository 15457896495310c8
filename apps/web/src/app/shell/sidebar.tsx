import { useCall } from '@parapet/api-client/react';
import { api, localZoneName } from '@parapet/core';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, NavLink } from 'react-router-dom';
import { HOME_PATH } from '../../features/session/return-path';
import { Logo } from '../../ui/logo';
import { GROUPS } from '../routes';
import { useOfferedRoutes } from './offered-routes';
import styles from './sidebar.module.css';

function Group({ name, onNavigate }: { name: string; onNavigate?: () => void }): ReactElement {
  const routes = useOfferedRoutes();
  const storageKey = `parapet.sidebar.${name}`;
  const [open] = useState(() => localStorage.getItem(storageKey) !== 'folded');
  return (
    <details
      open={open}
      onToggle={({ currentTarget }) =>
        localStorage.setItem(storageKey, currentTarget.open ? 'open' : 'folded')
      }
    >
      <summary>
        {name}
        <ChevronDown />
      </summary>
      {routes
        .filter(({ group }) => group === name)
        .map(({ path, title, icon: Icon }) => (
          <NavLink key={path} to={path} className={styles.link} onClick={onNavigate}>
            <Icon />
            {title}
          </NavLink>
        ))}
    </details>
  );
}

export function Sidebar({ onNavigate }: { onNavigate?: () => void }): ReactElement {
  const version = useCall(api.system.info).data?.version;
  return (
    <nav aria-label="Pages" className={styles.sidebar}>
      <Link to={HOME_PATH} className={styles.home} onClick={onNavigate}>
        <Logo />
      </Link>
      <div className={styles.groups}>
        {GROUPS.map((name) => (
          <Group key={name} name={name} onNavigate={onNavigate} />
        ))}
      </div>
      <p className={styles.foot}>
        <span>Times in {localZoneName()}</span>
        {version && <span>v{version}</span>}
      </p>
    </nav>
  );
}
