import { lazy, Suspense, type ReactElement } from 'react';
import { Outlet, useLocation } from 'react-router-dom';
import { ImportProvider } from '../../features/imports/import-provider';
import { ErrorBoundary } from '../../ui/error-boundary';
import { LOOKUP_PARAMETER } from '../../ui/observable';
import { Loading } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { CONSOLE_ROUTES } from '../routes';
import { ConnectionBanner } from './connection';
import styles from './shell.module.css';
import { Sidebar } from './sidebar';
import { TopBar } from './top-bar';

const LookupPanel = lazy(() => import('../../features/indicators/lookup-panel'));

export function Shell(): ReactElement {
  const { pathname } = useLocation();
  const url = useUrlState();
  const lookup = url.get(LOOKUP_PARAMETER);
  return (
    <ImportProvider>
      <div className={styles.shell}>
        <a href="#page" className={styles.skip}>
          Skip to the page
        </a>
        <div className={styles.side}>
          <Sidebar />
        </div>
        <div className={styles.body}>
          <TopBar />
          <ConnectionBanner also={CONSOLE_ROUTES.find(({ path }) => path === pathname)?.offline} />
          <main id="page" key={pathname} tabIndex={-1} className={styles.main}>
            <ErrorBoundary>
              <Suspense fallback={<Loading />}>
                <Outlet />
              </Suspense>
              <Suspense>
                {lookup && (
                  <LookupPanel
                    value={lookup}
                    onClose={() => url.set({ [LOOKUP_PARAMETER]: null })}
                  />
                )}
              </Suspense>
            </ErrorBoundary>
          </main>
        </div>
      </div>
    </ImportProvider>
  );
}
