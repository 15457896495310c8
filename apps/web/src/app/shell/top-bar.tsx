import { Menu, Search } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import { ImportButton } from '../../features/imports/import-button';
import { OrganisationSwitcher } from '../../features/session/organisation-switcher';
import { UserMenu } from '../../features/session/user-menu';
import { IconButton } from '../../ui/button';
import { ErrorBoundary } from '../../ui/error-boundary';
import { Sheet } from '../../ui/modal';
import { LiveBadge } from './connection';
import styles from './shell.module.css';
import { Sidebar } from './sidebar';

const CommandPalette = lazy(() => import('./command-palette'));

export function TopBar(): ReactElement {
  const [open, setOpen] = useState<'drawer' | 'palette' | null>(null);
  const close = (): void => setOpen(null);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen((current) => (current === 'palette' ? null : 'palette'));
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  return (
    <header className={styles.bar}>
      <span className={styles.drawerButton}>
        <IconButton icon={Menu} label="Open the menu" onClick={() => setOpen('drawer')} />
      </span>
      <button
        type="button"
        className={styles.search}
        aria-label="Search or jump to"
        aria-keyshortcuts="Control+K"
        onClick={() => setOpen('palette')}
      >
        <Search />
        <span>Search or jump to...</span>
        <kbd>Ctrl K</kbd>
      </button>
      <div className={styles.tools}>
        <span role="status" aria-label="Connection" className={styles.live}>
          <LiveBadge />
        </span>
        <OrganisationSwitcher />
        <ImportButton />
        <UserMenu />
      </div>
      {open === 'drawer' && (
        <Sheet place="left" title="Menu" onClose={close}>
          <Sidebar onNavigate={close} />
        </Sheet>
      )}
      {open === 'palette' && (
        <Sheet place="top" title="Command palette" onClose={close}>
          <ErrorBoundary>
            <Suspense>
              <CommandPalette onClose={close} />
            </Suspense>
          </ErrorBoundary>
        </Sheet>
      )}
    </header>
  );
}
