import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { lazy, type ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { returnPath } from '../features/session/return-path';
import { useUrlState } from '../ui/url-state';

// Someone signed in passes through without fetching it.
const Welcome = lazy(() => import('../features/sign-in/welcome'));

export default function LandingPage(): ReactElement | null {
  const { data: system, isFetched } = useCall(api.system.info);
  const next = returnPath(useUrlState().get('next'));
  if (!isFetched) return null;
  return system?.signedIn ? <Navigate to={next} replace /> : <Welcome />;
}
