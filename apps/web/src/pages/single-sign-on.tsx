import { useWrite } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router-dom';
import { returnPath } from '../features/session/return-path';
import { LinkButton } from '../ui/button';
import { Notice } from '../ui/notice';
import { PublicPage } from '../ui/public-page';
import { Loading } from '../ui/states';

/** Where the identity provider sends the browser back. */
export default function SingleSignOnPage(): ReactElement {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const [answer] = useState(search);
  const { mutate, data, error } = useWrite(api.singleSignOn.finish);
  const sent = useRef(false);
  useEffect(() => {
    if (!answer || sent.current) return;
    // The answer works once, and does not belong in the browser's history.
    sent.current = true;
    void navigate(pathname, { replace: true });
    mutate({ body: { answer } });
  }, [answer, mutate, navigate, pathname]);

  if (!answer) return <Navigate to="/login" replace />;
  if (data?.outcome === 'signed-in') return <Navigate to={returnPath(data.next)} replace />;
  if (data) {
    return (
      <PublicPage title="Sign-in approved" description="The waiting client may now come in.">
        <Notice tone="good">This device is not signed in. You can close this page.</Notice>
      </PublicPage>
    );
  }
  if (error) {
    return (
      <PublicPage title="Not signed in" description="Single sign-on did not succeed.">
        <Notice tone="critical">{error.message}</Notice>
        <LinkButton to="/login" replace>
          Back to sign in
        </LinkButton>
      </PublicPage>
    );
  }
  return (
    <PublicPage title="Signing in" description="Checking the identity provider's answer.">
      <Loading />
    </PublicPage>
  );
}
