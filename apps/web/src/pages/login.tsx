import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { returnPath } from '../features/session/return-path';
import { InputField } from '../ui/form/fields';
import { Form } from '../ui/form/form';
import { Notice } from '../ui/notice';
import { PublicPage } from '../ui/public-page';
import { useUrlState } from '../ui/url-state';

function Advice(): ReactElement | null {
  const { data: system } = useCall(api.system.info);
  const arrival = useLocation().state as { ended?: boolean } | null;
  if (system?.demo)
    return <Notice tone="info">In demo mode, any username and passphrase will work.</Notice>;
  if (system?.setupNeeded) {
    return (
      <Notice tone="medium">
        <strong>There is no administrator yet.</strong> Open the set-up link that{' '}
        <code>parapet serve</code> printed when it started. If it is lost, start the server again
        for a new one.
      </Notice>
    );
  }
  return arrival?.ended ? (
    <Notice tone="info">Your session has ended. Sign in to go back to where you were.</Notice>
  ) : null;
}

export default function LoginPage(): ReactElement {
  const navigate = useNavigate();
  const next = returnPath(useUrlState().get('next'));
  return (
    <PublicPage title="Sign in" description="To your security-operations console.">
      <Advice />
      <Form
        endpoint={api.session.signIn}
        submit="Sign in"
        pending="Verifying..."
        onDone={() => void navigate(next, { replace: true })}
      >
        <InputField
          name="username"
          label="Username / Agent ID"
          autoComplete="username"
          autoCapitalize="off"
          autoFocus
        />
        <InputField
          name="password"
          type="password"
          label="Passphrase"
          autoComplete="current-password"
        />
      </Form>
    </PublicPage>
  );
}
