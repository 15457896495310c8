import { ApiError } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/browser';
import { ApiProvider, LiveProvider, useCall } from '@parapet/api-client/react';
import { api, EVERY_ORGANISATION } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import {
  createContext,
  use,
  useEffect,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { Failed } from '../../ui/states';
import { ViewerContext } from '../../ui/viewer';
import { loginPath } from './return-path';

// Kept per browser tab, so that two tabs can watch two clients.
const CHOICE_KEY = 'parapet.organisation';

const ChooseContext = createContext<(organisation: string) => void>(() => {});

/** Takes an organisation's id, `*` for all, or the empty string for the viewer's own. */
export function useChooseOrganisation(): (organisation: string) => void {
  return use(ChooseContext);
}

export function forgetOrganisation(): void {
  sessionStorage.removeItem(CHOICE_KEY);
}

function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Whether any call has found that the session is over. */
function useSessionEnded(): boolean {
  const queries = useQueryClient();
  const [ended, setEnded] = useState(false);
  useEffect(() => {
    const notice = (error: unknown): void => {
      if (hasStatus(error, 401)) setEnded(true);
    };
    const stops = [
      queries.getQueryCache().subscribe(({ query }) => notice(query.state.error)),
      queries.getMutationCache().subscribe(({ mutation }) => notice(mutation?.state.error)),
    ];
    return () => stops.forEach((stop) => stop());
  }, [queries]);
  return ended;
}

function Gate({
  organisation,
  children,
}: {
  organisation: string;
  children: ReactNode;
}): ReactNode {
  const ended = useSessionEnded();
  const { data: identity, error, refetch } = useCall(api.session.get);
  const { pathname, search } = useLocation();
  const choose = useChooseOrganisation();
  const viewer = useMemo(
    () => identity && { identity, seesAll: organisation === EVERY_ORGANISATION },
    [identity, organisation],
  );

  const choiceRefused = organisation !== '' && hasStatus(error, 403, 404);
  useEffect(() => {
    if (choiceRefused) choose('');
  }, [choiceRefused, choose]);

  if (ended)
    return <Navigate to={loginPath(pathname + search)} state={{ ended: !!identity }} replace />;
  if (!viewer) return error && <Failed error={error} onRetry={() => void refetch()} />;
  return (
    <ViewerContext value={viewer}>
      <LiveProvider>{children}</LiveProvider>
    </ViewerContext>
  );
}

/** Shows its children to someone signed in, with a cache that lasts no longer than their visit. */
export function SignedIn({ children }: { children: ReactNode }): ReactElement {
  const [organisation, setOrganisation] = useState(() => sessionStorage.getItem(CHOICE_KEY) ?? '');
  const client = useMemo(() => createClient({ organisation }), [organisation]);
  useEffect(() => sessionStorage.setItem(CHOICE_KEY, organisation), [organisation]);
  return (
    <ChooseContext value={setOrganisation}>
      <ApiProvider client={client}>
        <Gate organisation={organisation}>{children}</Gate>
      </ApiProvider>
    </ChooseContext>
  );
}
