import { lazy, Suspense, type ReactElement } from 'react';
import { matchPath, Outlet, useLocation } from 'react-router-dom';
import { ImportProvider } from '../../features/imports/import-provider';
import { ENTITY_PARAMETER } from '../../features/knowledge/entity-link';
import { ErrorBoundary } from '../../ui/error-boundary';
import { NotForRole } from '../../ui/not-for-role';
import { LOOKUP_PARAMETER } from '../../ui/observable';
import { Page } from '../../ui/page';
import { Loading } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { useMay } from '../../ui/viewer';
import { CONSOLE_ROUTES } from '../routes';
import { ConnectionBanner } from './connection';
import styles from './shell.module.css';
import { Sidebar } from './sidebar';
import { TopBar } from './top-bar';

const LookupPanel = lazy(() => import('../../features/indicators/lookup-panel'));
const EntityPanel = lazy(() => import('../../features/knowledge/entity-panel'));

export function Shell(): ReactElement {
  const { pathname } = useLocation();
  const url = useUrlState();
  const route = CONSOLE_ROUTES.find(({ path }) => matchPath(path, pathname));
  const may = useMay();
  const lookup = url.get(LOOKUP_PARAMETER);
  const entity = url.get(ENTITY_PARAMETER);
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
          <ConnectionBanner also={route?.offline} />
          <main id="page" key={pathname} tabIndex={-1} className={styles.main}>
            <ErrorBoundary>
              <Suspense fallback={<Loading />}>
                {route?.role && !may({ access: route.role }) ? (
                  <Page title={route.title} description="This page is not open to your role.">
                    <NotForRole what={route.title} needs={{ access: route.role }} />
                  </Page>
                ) : (
                  <Outlet />
                )}
              </Suspense>
              <Suspense>
                {entity && (
                  <EntityPanel id={entity} onClose={() => url.set({ [ENTITY_PARAMETER]: null })} />
                )}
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
